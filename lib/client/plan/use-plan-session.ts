import { useQueryClient, type QueryClient } from '@tanstack/react-query'
import { useEffect, useState, useSyncExternalStore } from 'react'
import { toast } from 'sonner'
import type { ReadInput, ReadOutput } from '@/app/api/read/reads'
import { commandPlanAction } from '@/app/w/[workspace]/plans/actions'
import { takeAnswer } from '@/lib/client/live/keep-fresh'
import { readKey } from '@/lib/client/read-key'
import { keepInTab, keptInTab } from '@/lib/client/tab-storage'
import { perform } from '@/lib/client/use-action'
import { checkCommand } from './check-command'
import { IDLE, PlanSession, type KeptCommand, type SessionState } from './plan-session'

/** A session outlives its page, so that changes made just before leaving are still delivered, and only once. */
const sessions = new Map<string, PlanSession>()

function sessionFor(client: QueryClient, address: ReadInput<'plan'>, planId: string, storageKey: string): PlanSession {
  const queryKey = readKey('plan', address)
  return (
    sessions.get(storageKey) ??
    new PlanSession({
      async deliver(command, idempotencyKey) {
        checkCommand(client.getQueryData<ReadOutput<'plan'>>(queryKey)?.plan, command)
        const plan = await perform(() => commandPlanAction({ planId, idempotencyKey, command }))
        await takeAnswer(client, queryKey, plan)
        return plan
      },
      keep: (edits) => keepInTab(storageKey, Object.keys(edits).length > 0 ? edits : null),
      keepCommands: (commands) => keepInTab(`${storageKey}:commands`, commands.length > 0 ? commands : null),
      pause: (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds)),
    })
  )
}

export function usePlanSession(
  address: ReadInput<'plan'>,
  planId: string,
  personId: string,
): [PlanSession, SessionState] {
  const client = useQueryClient()
  const storageKey = `edits:${personId}:${planId}`
  const [session] = useState(() => sessionFor(client, address, planId, storageKey))
  const state = useSyncExternalStore(session.subscribe, session.snapshot, () => IDLE)

  useEffect(() => {
    const isNew = !sessions.has(storageKey)
    sessions.set(storageKey, session)
    session.restore((keptInTab(storageKey) ?? {}) as SessionState['edits'])
    const unanswered = (isNew ? (keptInTab(`${storageKey}:commands`) ?? []) : []) as KeptCommand[]
    for (const { command, idempotencyKey } of unanswered) {
      void session.send(command, idempotencyKey).then((refusal) => {
        if (refusal) toast.error(`A change from before the reload was not saved. ${refusal.message}`)
      })
    }
  }, [session, storageKey])

  const hasUnsent = Object.keys(state.edits).length > 0 || state.commands.length > 0
  useEffect(() => {
    if (!hasUnsent) return
    const warn = (event: BeforeUnloadEvent): void => event.preventDefault()
    window.addEventListener('beforeunload', warn)
    return () => window.removeEventListener('beforeunload', warn)
  }, [hasUnsent])

  return [session, state]
}
