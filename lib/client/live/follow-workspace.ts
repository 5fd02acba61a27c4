import { liveMessageSchema, type LiveMessage } from '@/lib/engine/live-message'

export type Connection = 'live' | 'lost'

const RECONNECT_MS = 2_000
/** Messages that come in a burst cause one fetch. */
const GATHER_MS = 40

/**
 * Holds a workspace's event stream open while the tab is visible: browsers allow six connections to a host across all
 * tabs. The server starts every stream with a message that refreshes everything, which is how a tab catches up.
 */
export function followWorkspace(
  workspace: string,
  listener: { onConnection: (connection: Connection) => void; onMessages: (messages: LiveMessage[]) => void },
): () => void {
  const stopped = new AbortController()
  const gathered: LiveMessage[] = []
  let source: EventSource | undefined
  let retry: ReturnType<typeof setTimeout> | undefined

  function close(): void {
    clearTimeout(retry)
    source?.close()
  }

  function lose(): void {
    close()
    listener.onConnection('lost')
    retry = setTimeout(open, RECONNECT_MS)
  }

  function open(): void {
    close()
    if (document.hidden) return
    source = new EventSource(`/api/events?workspace=${encodeURIComponent(workspace)}`)
    source.onerror = lose
    source.onmessage = (event: MessageEvent<string>): void => {
      listener.onConnection('live')
      if (gathered.push(liveMessageSchema.parse(JSON.parse(event.data))) > 1) return
      setTimeout(() => listener.onMessages(gathered.splice(0)), GATHER_MS)
    }
    // The page's own checks then show why: signed out, or no longer a member.
    source.addEventListener('revoked', () => location.reload())
  }

  document.addEventListener('visibilitychange', open, { signal: stopped.signal })
  window.addEventListener('online', open, { signal: stopped.signal })
  window.addEventListener('offline', lose, { signal: stopped.signal })
  open()
  return () => {
    stopped.abort()
    close()
  }
}
