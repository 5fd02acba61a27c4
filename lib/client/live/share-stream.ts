import { newId } from '@/lib/client/new-id'
import type { StreamEvent } from './hold-stream'

const BEAT_MS = 1_000
/** A tab that crashed or hangs is passed over after this long. */
const SILENT_MS = 4_000
/** Time for the other tabs to answer, and for a page to mount all its reads. */
const SETTLE_MS = 50

type Word =
  | { type: 'here'; tab: string; planKeys: string[] }
  | { type: 'gone'; tab: string }
  | { type: 'event'; event: StreamEvent }

export interface SharedStream {
  follow: (planKeys: string[]) => void
  reconnect: () => void
  leave: () => void
}

/**
 * Browsers allow six connections to a host across all tabs, so the oldest of these holds one stream for them all.
 * They agree over a BroadcastChannel, which unlike Web Locks also exists on plain http.
 */
export function shareStream(
  name: string,
  open: (planKeys: string[], onEvent: (event: StreamEvent) => void) => () => void,
  onEvent: (event: StreamEvent) => void,
): SharedStream {
  const tab = `${Date.now()} ${newId()}`
  const channel = new BroadcastChannel(`groundplan:live:${name}`)
  const others = new Map<string, { planKeys: string[]; heardAt: number }>()
  let own: string[] = []
  let held: { planKeys: string[]; close: () => void } | null = null
  let mustReopen = false
  let settling: ReturnType<typeof setTimeout> | undefined

  const say = (word: Word): void => channel.postMessage(word)
  const sayHere = (): void => say({ type: 'here', tab, planKeys: own })

  function letGo(): void {
    held?.close()
    held = null
  }

  function decide(): void {
    settling = undefined
    for (const [other, { heardAt }] of others) if (Date.now() - heardAt > SILENT_MS) others.delete(other)
    if ([...others.keys()].some((other) => other < tab)) {
      letGo()
      return
    }
    const planKeys = [...new Set([...own, ...[...others.values()].flatMap((other) => other.planKeys)])]
    if (held && !mustReopen && planKeys.every((key) => held?.planKeys.includes(key))) return
    letGo()
    mustReopen = false
    const close = open(planKeys, (event) => {
      say({ type: 'event', event })
      onEvent(event)
    })
    held = { planKeys, close }
  }

  function decideSoon(): void {
    settling ??= setTimeout(decide, SETTLE_MS)
  }

  function reconnect(): void {
    mustReopen = true
    decideSoon()
  }

  channel.onmessage = ({ data: word }: MessageEvent<Word>): void => {
    if (word.type === 'event') {
      onEvent(word.event)
      return
    }
    if (word.type === 'gone') others.delete(word.tab)
    else {
      // A new stream is what catches a newcomer up.
      if (!others.has(word.tab)) {
        sayHere()
        reconnect()
      }
      others.set(word.tab, { planKeys: word.planKeys, heardAt: Date.now() })
    }
    decideSoon()
  }

  function beat(): void {
    sayHere()
    decideSoon()
  }

  const beating = setInterval(beat, BEAT_MS)
  beat()
  return {
    follow(planKeys) {
      if (planKeys.join() === own.join()) return
      own = planKeys
      beat()
    },
    reconnect,
    leave() {
      clearInterval(beating)
      clearTimeout(settling)
      letGo()
      say({ type: 'gone', tab })
      channel.close()
    },
  }
}
