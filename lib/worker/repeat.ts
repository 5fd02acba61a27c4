import { setTimeout as delay } from 'node:timers/promises'
import { log } from '@/lib/server/core/log'

/** Does the work now, and again after each pause until the signal aborts. A failure is logged and ends nothing. */
export async function repeat(
  name: string,
  seconds: number,
  signal: AbortSignal,
  work: () => Promise<void>,
): Promise<void> {
  while (!signal.aborted) {
    try {
      await work()
    } catch (err) {
      log.error({ err }, `The worker's ${name} failed. It is tried again in ${seconds} seconds.`)
    }
    await delay(seconds * 1000, undefined, { signal }).catch(() => undefined)
  }
}
