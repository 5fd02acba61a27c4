'use client'

import { notFound } from 'next/navigation'
import { createContext, use, useMemo, type ReactNode } from 'react'
import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { withOptimisticUpdates } from '@/lib/client/plan/optimistic-update'
import { usePlanChanges, type PlanChanges, type Unsaved } from '@/lib/client/plan/use-plan-changes'
import { useLoaded, useRead } from '@/lib/client/use-read'
import type { Person } from '@/lib/engine/plan/person'
import { roleAllows } from '@/lib/engine/roles'

interface PlanContextValue extends ReadOutput<'plan'>, PlanChanges {
  workspace: string
  repositoryId: string
  me: Person
  /** Whether the role allows changes, though the plan may have ended. */
  isMember: boolean
  canEdit: boolean
  unsaved: Unsaved
}

const PlanContext = createContext<PlanContextValue | null>(null)

export function PlanProvider({ planKey, children }: { planKey: string; children: ReactNode }): ReactNode {
  const { slug: workspace, role, me } = useWorkspace()
  const address = { workspace, key: planKey }
  const read = useLoaded('plan', address)
  const wasDeleted = useRead('plan', address).error?.refusal.code === 'not_found'
  const [changes, unsaved] = usePlanChanges({ ...address, id: read.plan.id })

  const value = useMemo((): PlanContextValue => {
    const isMember = roleAllows(role, 'member')
    return {
      ...read,
      plan: withOptimisticUpdates(read.plan, unsaved.changes, { ...read.rules, actor: me }),
      workspace,
      repositoryId: read.repository.id,
      me,
      isMember,
      canEdit: isMember && read.plan.status === 'open',
      unsaved,
      ...changes,
    }
  }, [read, unsaved, changes, workspace, role, me])

  if (wasDeleted) notFound()
  return <PlanContext value={value}>{children}</PlanContext>
}

/** The plan with this person's unsaved changes already in it. */
export function usePlan(): PlanContextValue {
  const value = use(PlanContext)
  if (!value) throw new Error('usePlan needs a PlanProvider above it.')
  return value
}
