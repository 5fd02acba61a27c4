import type { LiveMessage } from '@/lib/engine/live-message'
import { subscribe } from './listen'

const HEARTBEAT_MS = 20_000

/** A workspace's messages as server-sent events, for as long as `stillAllowed` says yes. */
export function eventStream(
  databaseUrl: string,
  workspaceId: string,
  stillAllowed: () => Promise<boolean>,
): ReadableStream<Uint8Array> {
  const closed = new AbortController()
  const encoder = new TextEncoder()
  return new ReadableStream({
    async start(controller): Promise<void> {
      function write(text: string): void {
        if (!closed.signal.aborted) controller.enqueue(encoder.encode(`${text}\n\n`))
      }
      function close(): void {
        if (!closed.signal.aborted) controller.close()
        closed.abort()
      }
      function writeIfAllowed(text: string): void {
        stillAllowed().then((allowed) => {
          write(allowed ? text : 'event: revoked\ndata: {}')
          if (!allowed) close()
        }, close)
      }
      function onMessage(message: LiveMessage): void {
        // Roles and members change under the topic "workspace".
        if (message.topic === 'workspace') writeIfAllowed(`data: ${JSON.stringify(message)}`)
        else write(`data: ${JSON.stringify(message)}`)
      }

      const unsubscribe = await subscribe(databaseUrl, workspaceId, { onMessage, onLost: close }).catch(() => null)
      if (!unsubscribe) {
        close()
        return
      }
      if (closed.signal.aborted) {
        unsubscribe()
        return
      }
      const heartbeat = setInterval(() => writeIfAllowed(': still here'), HEARTBEAT_MS)
      closed.signal.addEventListener('abort', () => {
        clearInterval(heartbeat)
        unsubscribe()
      })
      // Whatever happened before this stream began, this makes the browser fetch it.
      onMessage({ topic: 'workspace', workspaceId })
    },
    cancel: () => closed.abort(),
  })
}
