import type { UseQueryResult } from '@tanstack/react-query'
import { useSearchParams } from 'next/navigation'
import type { ReadOutput } from '@/app/api/read/reads'
import { usePlan } from '@/components/plan/plan-context'
import { useRead } from '@/lib/client/use-read'
import { statusConflicts } from '@/lib/engine/publishing/held-statuses'
import { hasTriedToPublish } from '@/lib/engine/publishing/publishing'
import type { Refused } from '@/lib/engine/refusal'

interface PublishingState {
  query: UseQueryResult<ReadOutput<'publishing'>, Refused>
  isOpen: boolean
  hasChanges: boolean
  /** They hold up a publish. Proposals do not. */
  conflicts: number
  proposals: number
}

export function showPublishing(isShown: boolean): void {
  const url = new URL(window.location.href)
  if (isShown) url.searchParams.set('publish', '1')
  else url.searchParams.delete('publish')
  window.history[isShown ? 'pushState' : 'replaceState'](null, '', url)
}

export function usePublishing(): PublishingState {
  const { plan } = usePlan()
  const isOpen = useSearchParams().has('publish')
  const query = useRead('publishing', { planId: plan.id }, { enabled: isOpen || hasTriedToPublish(plan.publishing) })
  const { unpublished = [], indexesChanged = false, conflictCount = 0, editCount = 0 } = query.data ?? {}
  return {
    query,
    isOpen,
    hasChanges: unpublished.length > 0 || indexesChanged,
    conflicts: conflictCount + statusConflicts(plan).length,
    proposals: editCount - conflictCount,
  }
}
