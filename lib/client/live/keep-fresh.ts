import type { Query, QueryClient } from '@tanstack/react-query'
import type { ReadOutput } from '@/app/api/read/reads'
import type { LiveMessage } from '@/lib/engine/live-message'
import { applyPatch } from '@/lib/engine/live/patch'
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

/** Puts the plan that a command answered with on screen. */
export async function takeAnswer(
  client: QueryClient,
  queryKey: Query['queryKey'],
  plan: ReadOutput<'plan'>['plan'],
): Promise<void> {
  // A fetch that began before the command must not bring the older plan back.
  const wasFetching = client.getQueryState(queryKey)?.fetchStatus !== 'idle'
  if (wasFetching) await client.cancelQueries({ queryKey })
  const state = client.getQueryState<ReadOutput<'plan'>>(queryKey)
  if (state?.data && state.data.plan.revision < plan.revision) client.setQueryData(queryKey, { ...state.data, plan })
  if (wasFetching || state?.isInvalidated) void client.invalidateQueries({ queryKey })
}
