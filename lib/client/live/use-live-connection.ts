import { useQueryClient } from '@tanstack/react-query'
import { useEffect, useState } from 'react'
import { plansFollowed } from './follows'
import { holdStream, type StreamEvent } from './hold-stream'
import { keepFresh } from './keep-fresh'
import { shareStream } from './share-stream'
import { hearPresence } from './use-presence'
import { whileVisible } from './while-visible'

type Connection = 'live' | 'lost'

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
        const follow = (): void => stream.follow(plansFollowed(client, workspace))
        const stopWatching = client.getQueryCache().subscribe(({ type }) => {
          if (type === 'observerAdded' || type === 'observerRemoved') follow()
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
