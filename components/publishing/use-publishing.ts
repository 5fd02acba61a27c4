import type { UseQueryResult } from '@tanstack/react-query'
import { useQueryState } from 'nuqs'
import type { ReadOutput } from '@/app/api/read/reads'
import { usePlan } from '@/components/plan/plan-context'
import { useRead } from '@/lib/client/use-read'
import { statusConflicts } from '@/lib/engine/publishing/held-statuses'
import { hasTriedToPublish } from '@/lib/engine/publishing/publishing'
import type { Refused } from '@/lib/engine/refusal'

interface PublishingState {
  query: UseQueryResult<ReadOutput<'publishing'>, Refused>
  isOpen: boolean
  show: (isShown: boolean) => void
  hasChanges: boolean
  /** They hold up a publish. Proposals do not. */
  conflicts: number
  proposals: number
}

export function usePublishing(): PublishingState {
  const { plan } = usePlan()
  const [asked, ask] = useQueryState('publish')
  const isOpen = asked !== null
  const query = useRead('publishing', { planId: plan.id }, { enabled: isOpen || hasTriedToPublish(plan.publishing) })
  const { unpublished = [], indexesChanged = false, conflictCount = 0, editCount = 0 } = query.data ?? {}
  return {
    query,
    isOpen,
    show: (isShown) => void ask(isShown ? '1' : null, { history: isShown ? 'push' : 'replace' }),
    hasChanges: unpublished.length > 0 || indexesChanged,
    conflicts: conflictCount + statusConflicts(plan).length,
    proposals: editCount - conflictCount,
  }
}
