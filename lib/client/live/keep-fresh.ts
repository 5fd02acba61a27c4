import type { Query, QueryClient } from '@tanstack/react-query'
import type { ReadOutput } from '@/app/api/read/reads'
import type { LiveMessage } from '@/lib/engine/live-message'
import { applyPatch, type PlanChange } from '@/lib/engine/live/patch'
import { concerns } from './follows'

/** Brings a plan up to date from the message alone. False if it has to be fetched. */
function patchPlan(client: QueryClient, { queryKey, state }: Query, message: LiveMessage): boolean {
  if (queryKey[0] !== 'plan' || message.topic !== 'plan' || !message.change || state.isInvalidated) return false
  const { from, to, patch } = message.change
  const read = state.data as ReadOutput<'plan'> | undefined
  if (read?.plan.revision !== from) return read !== undefined && read.plan.revision >= to
  client.setQueryData(queryKey, { ...read, plan: applyPatch(read.plan, patch) }, { updatedAt: state.dataUpdatedAt })
  return true
}

/**
 * Applies live messages to the reads that follow them. A fetch that is under way may or may not hold a change, so
 * messages wait for its end: none is missed, and a busy plan cannot keep restarting it.
 */
export function keepFresh(client: QueryClient): { receive: (message: LiveMessage) => void; stop: () => void } {
  const cache = client.getQueryCache()
  const waiting = new WeakMap<Query, LiveMessage[]>()
  const refetch = ({ queryKey }: Query): void => void client.invalidateQueries({ queryKey, exact: true })

  function work(query: Query): void {
    const messages = waiting.get(query)
    if (!messages || query.state.fetchStatus !== 'idle') return
    waiting.delete(query)
    if (!messages.every((message) => patchPlan(client, query, message))) refetch(query)
  }

  return {
    receive(message) {
      for (const query of cache.getAll().filter(({ queryKey }) => concerns(message, queryKey))) {
        // Catching up does restart a fetch, which may hang on the connection that was lost. A first one cannot be restarted.
        if (message.topic === 'workspace' && query.state.data !== undefined) {
          waiting.delete(query)
          refetch(query)
        } else {
          waiting.set(query, [...(waiting.get(query) ?? []), message])
          work(query)
        }
      }
    },
    stop: cache.subscribe((event) => {
      if (event.type === 'updated') queueMicrotask(() => work(event.query as Query))
    }),
  }
}

/** Resolves once the change that a command answered with is on screen. */
export async function takeAnswer(
  client: QueryClient,
  queryKey: Query['queryKey'],
  { from, to, patch }: PlanChange,
): Promise<void> {
  const state = client.getQueryState<ReadOutput<'plan'>>(queryKey)
  if (!state?.data || state.data.plan.revision >= to) return
  const { data, fetchStatus, isInvalidated, dataUpdatedAt } = state
  // A fetch that began before the command would bring the older plan back, so it is started again.
  if (data.plan.revision !== from || fetchStatus !== 'idle' || isInvalidated)
    await client.invalidateQueries({ queryKey })
  else client.setQueryData(queryKey, { ...data, plan: applyPatch(data.plan, patch) }, { updatedAt: dataUpdatedAt })
}
