import { HEARTBEAT_MS, type LiveMessage } from '@/lib/engine/live-message'
import { stopping } from '@/lib/server/core/stopping'
import type { Subscriber } from './hub'
import { hubFor } from './listen'

/** A browser that is this many messages behind is cut off, and catches up when it comes back. */
const MOST_UNREAD = 1_000

/** A workspace's messages as server-sent events, for as long as `stillAllowed` says yes. */
export function eventStream(
  databaseUrl: string,
  following: Pick<Subscriber, 'workspaceId' | 'planKeys'>,
  stillAllowed: () => Promise<boolean>,
): ReadableStream<Uint8Array> {
  const closed = new AbortController()
  const encoder = new TextEncoder()
  return new ReadableStream({
    async start(controller): Promise<void> {
      // Messages carry content, so none may overtake the check that an earlier one calls for.
      let turn = Promise.resolve()

      function close(): void {
        if (!closed.signal.aborted) controller.close()
        closed.abort()
      }
      function write(text: string): void {
        if (!closed.signal.aborted) controller.enqueue(encoder.encode(`${text}\n\n`))
        if ((controller.desiredSize ?? 0) < -MOST_UNREAD) close()
      }
      async function pass(message: LiveMessage): Promise<void> {
        // Members change under the topic "workspace". A session ends without a message.
        const mustCheck = message.topic === 'workspace' || message.topic === 'heartbeat'
        if (!mustCheck || (await stillAllowed())) {
          write(`data: ${JSON.stringify(message)}`)
          return
        }
        write('event: revoked\ndata: {}')
        close()
      }
      function onMessage(message: LiveMessage): void {
        turn = turn.then(() => pass(message)).catch(close)
      }

      const hub = await hubFor(databaseUrl).catch(() => null)
      if (!hub || closed.signal.aborted || stopping.aborted) {
        close()
        return
      }
      const unsubscribe = hub.subscribe({ ...following, onMessage, onLost: close })
      const heartbeat = setInterval(() => onMessage({ topic: 'heartbeat' }), HEARTBEAT_MS)
      closed.signal.addEventListener('abort', () => {
        clearInterval(heartbeat)
        unsubscribe()
      })
    },
    cancel: () => closed.abort(),
  })
}
