import { useQueryClient, type QueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import type { ReadInput } from '@/app/api/read/reads'
import { holdStream, type StreamEvent } from './hold-stream'
import { keepFresh } from './keep-fresh'
import { shareStream } from './share-stream'
import { hearPresence } from './use-presence'
import { whileVisible } from './while-visible'

type Connection = 'live' | 'lost'

function plansOnScreen(client: QueryClient, workspace: string): string[] {
  const queries = client.getQueryCache().findAll({ queryKey: ['plan', { workspace }], type: 'active' })
  return queries.map(({ queryKey }) => (queryKey[1] as ReadInput<'plan'>).key)
}

/** Keeps what is on screen current. Call it once for a workspace. A hidden tab hears nothing, and catches up when shown. */
export function useLiveConnection(workspace: string): Connection {
  const client = useQueryClient()
  const [connection, setConnection] = useState<Connection>('live')
  useEffect(
    () =>
      whileVisible((signal) => {
        const fresh = keepFresh(client)
        function onEvent(event: StreamEvent): void {
          // The page's own checks then show why.
          if (event.topic === 'revoked') {
            location.reload()
            return
          }
          setConnection(event.topic === 'lost' ? 'lost' : 'live')
          hearPresence(workspace, event)
          if (event.topic !== 'lost') fresh.receive(event)
        }
        const stream = shareStream(
          workspace,
          (planKeys, pass) => holdStream(fetch, { workspace, planKeys }, pass),
          onEvent,
        )
        const follow = (): void => stream.follow(plansOnScreen(client, workspace))
        const stopWatching = client.getQueryCache().subscribe(({ type, query }) => {
          if ((type === 'observerAdded' || type === 'observerRemoved') && (query.queryKey as unknown[])[0] === 'plan')
            follow()
        })
        follow()
        // Trying is the only sure test: a server on this machine can be reached offline.
        window.addEventListener('online', stream.reconnect, { signal })
        window.addEventListener('offline', stream.reconnect, { signal })
        return () => {
          stopWatching()
          stream.leave()
          fresh.stop()
        }
      }),
    [client, workspace],
  )
  return connection
}
