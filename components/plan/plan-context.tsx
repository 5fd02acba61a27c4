'use client'

import { notFound } from 'next/navigation'
import { createContext, use, useMemo, type ReactNode } from 'react'
import { toast } from 'sonner'
import type { ReadOutput } from '@/app/api/read/reads'
import { useWorkspace } from '@/components/shell/use-workspace'
import { foresee } from '@/lib/client/plan/foresee'
import type { PlanSession, SessionState } from '@/lib/client/plan/plan-session'
import { usePlanSession } from '@/lib/client/plan/use-plan-session'
import { useLoaded, useRead } from '@/lib/client/use-read'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Person } from '@/lib/engine/plan/plan'
import type { Refusal } from '@/lib/engine/refusal'
import { roleAllows } from '@/lib/engine/roles'

interface PlanContextValue extends ReadOutput<'plan'> {
  workspace: string
  repositoryId: string
  me: Person
  /** Whether the role allows changes, though the plan may have ended. */
  isMember: boolean
  canEdit: boolean
  session: PlanSession
  unsaved: SessionState
  /** Answers null when accepted. A refusal is shown as a toast, unless the caller shows it. */
  send: (command: CommandInput, options?: { quiet?: boolean }) => Promise<Refusal | null>
}

const PlanContext = createContext<PlanContextValue | null>(null)

export function PlanProvider({ planKey, children }: { planKey: string; children: ReactNode }): ReactNode {
  const { slug: workspace, role, me } = useWorkspace()
  const address = { workspace, key: planKey }
  const read = useLoaded('plan', address)
  const wasDeleted = useRead('plan', address).error?.refusal.code === 'not_found'
  const [session, unsaved] = usePlanSession(address, read.plan.id, me.id)

  const value = useMemo((): PlanContextValue => {
    const isMember = roleAllows(role, 'member')
    return {
      ...read,
      plan: foresee(read.plan, unsaved, { ...read.rules, actor: me }),
      workspace,
      repositoryId: read.repository.id,
      me,
      isMember,
      canEdit: isMember && read.plan.status === 'open',
      session,
      unsaved,
      async send(command, { quiet = false } = {}) {
        const refusal = await session.send(command)
        if (refusal && !quiet) toast.error(refusal.message)
        return refusal
      },
    }
  }, [read, unsaved, session, workspace, role, me])

  if (wasDeleted) notFound()
  return <PlanContext value={value}>{children}</PlanContext>
}

/** The plan with this person's unsaved changes already in it. */
export function usePlan(): PlanContextValue {
  const value = use(PlanContext)
  if (!value) throw new Error('usePlan needs a PlanProvider above it.')
  return value
}
