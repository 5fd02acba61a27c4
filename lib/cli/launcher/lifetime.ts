import { once } from 'node:events'
import { errorMessage } from '@/lib/cli/launch-error'

export interface Lifetime {
  /** Aborts when it is time to stop. */
  signal: AbortSignal
  fail: (error: unknown) => void
  /** Steps run last first. */
  onStop: (step: () => unknown) => void
}

/** Runs the work, then every step that it left for the end, and exits the process. */
export async function runUntilStopped(work: (lifetime: Lifetime) => Promise<void>): Promise<never> {
  const controller = new AbortController()
  const steps: (() => unknown)[] = []
  const failures: unknown[] = []
  const stop = (): void => controller.abort()
  const fail = (error: unknown): void => {
    if (!controller.signal.aborted) failures.push(error)
    stop()
  }

  // Never `once`: under npm, one Ctrl-C arrives twice.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(name, stop)
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined)
  // npm passes on every signal but the one that kills it.
  const npm = /^(start|dev)$/.test(process.env.npm_lifecycle_event ?? '') ? process.ppid : undefined
  setInterval(() => {
    if (npm !== undefined && process.ppid !== npm) stop()
  }, 1000)

  await work({ signal: controller.signal, fail, onStop: (step) => steps.push(step) }).catch(fail)
  if (!controller.signal.aborted) await once(controller.signal, 'abort')
  for (const step of steps.reverse()) {
    try {
      await step()
    } catch (error) {
      failures.push(error)
    }
  }

  for (const failure of failures) console.error(`\n${errorMessage(failure)}`)
  if (failures.length === 0) console.log('Groundplan has stopped.')
  process.exit(failures.length > 0 ? 1 : 0)
}
