import { setTimeout as delay } from 'node:timers/promises'

const WATCH_MS = 500

/** Asks again and again until it is stopped. Its signal aborts once the work is no longer wanted. */
export function watchWanted(isWanted: () => Promise<boolean>): { signal: AbortSignal; stop: () => Promise<void> } {
  const unwanted = new AbortController()
  const { signal } = unwanted

  async function watch(): Promise<void> {
    while (await delay(WATCH_MS, true, { signal }).catch(() => false)) {
      // A failed look is no reason to stop the work: the next one will tell.
      if (!(await isWanted().catch(() => true))) unwanted.abort()
    }
  }

  const watching = watch()
  return {
    signal,
    stop() {
      unwanted.abort()
      return watching
    },
  }
}
