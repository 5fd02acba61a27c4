import { HEARTBEAT_MS, type LiveMessage } from '@/lib/engine/live-message'

/** `revoked`: signed out, or no longer a member. */
export type StreamEvent = LiveMessage | { topic: 'lost' } | { topic: 'revoked' }
export type Fetcher = (path: string, init?: RequestInit) => Promise<Response>

/** Browsers that lost one instance together come back spread over this long. */
const RECONNECT_MS = 2_000
const SILENCE_MS = 2 * HEARTBEAT_MS

async function* eventsOf(response: Response): AsyncGenerator<StreamEvent> {
  if (!response.ok || !response.body) {
    // A proxy's own error page is no refusal of ours.
    const { refusal } = (await response.json()) as { refusal?: { code: string } }
    if (refusal?.code === 'unauthenticated' || refusal?.code === 'not_found') yield { topic: 'revoked' }
    return
  }
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader()
  let rest = ''
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (rest + chunk.value).split('\n\n')
    rest = events.pop() ?? ''
    for (const event of events) {
      yield event.startsWith('event: revoked')
        ? { topic: 'revoked' }
        : (JSON.parse(event.slice('data: '.length)) as LiveMessage)
    }
  }
}

/**
 * Keeps one event stream open until it is stopped. The server starts every stream with a message that refreshes
 * everything, which is how its reader catches up. `EventSource` would not tell a refusal from a lost connection.
 */
export function holdStream(
  fetcher: Fetcher,
  { workspace, planKeys }: { workspace: string; planKeys: string[] },
  onEvent: (event: StreamEvent) => void,
): () => void {
  const query = new URLSearchParams([['workspace', workspace], ...planKeys.map((key) => ['plan', key])])
  let attempt: AbortController
  let timer: ReturnType<typeof setTimeout> | undefined

  function after(milliseconds: number, work: () => void): void {
    clearTimeout(timer)
    timer = setTimeout(work, milliseconds)
  }

  function stop(): void {
    clearTimeout(timer)
    attempt.abort()
  }

  function lose(): void {
    stop()
    after(RECONNECT_MS * (0.5 + Math.random() / 2), open)
    onEvent({ topic: 'lost' })
  }

  async function read(signal: AbortSignal): Promise<void> {
    after(SILENCE_MS, lose)
    for await (const event of eventsOf(await fetcher(`/api/events?${query.toString()}`, { signal }))) {
      if (signal.aborted) return
      if (event.topic === 'revoked') stop()
      else after(SILENCE_MS, lose)
      onEvent(event)
    }
  }

  function open(): void {
    attempt = new AbortController()
    const { signal } = attempt
    function onEnd(): void {
      if (!signal.aborted) lose()
    }
    read(signal).then(onEnd, onEnd)
  }

  open()
  return stop
}
