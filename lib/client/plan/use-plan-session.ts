import { useQueryClient, type QueryClient } from '@tanstack/react-query'
import { useEffect, useState, useSyncExternalStore } from 'react'
import type { ReadInput, ReadOutput } from '@/app/api/read/reads'
import { commandPlanAction } from '@/app/w/[workspace]/plans/actions'
import { readKey } from '@/lib/client/read-key'
import { keepInTab, keptInTab } from '@/lib/client/tab-storage'
import { perform } from '@/lib/client/use-action'
import { checkCommand } from './check-command'
import { IDLE, PlanSession, type SessionState } from './plan-session'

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
        // A fetch that began before this command must not bring the older plan back.
        await client.cancelQueries({ queryKey })
        client.setQueryData<ReadOutput<'plan'>>(queryKey, (read) =>
          read && read.plan.revision <= plan.revision ? { ...read, plan } : read,
        )
        void client.invalidateQueries({ queryKey })
        return plan
      },
      keep: (edits) => keepInTab(storageKey, Object.keys(edits).length > 0 ? edits : null),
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
    sessions.set(storageKey, session)
    session.restore((keptInTab(storageKey) ?? {}) as SessionState['edits'])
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
