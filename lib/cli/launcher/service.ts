import type { Child } from '@/lib/cli/child'
import { LaunchError } from '@/lib/cli/launch-error'

const MOST_ENDS = 5
const WINDOW_MS = 60_000

interface ServiceOptions {
  name: string
  start: () => Child
  graceMs: number
  onGiveUp: (error: LaunchError) => void
}

export interface Service {
  restart: () => Promise<void>
  stop: () => Promise<void>
}

/** Keeps a process running: starts it again when it ends unasked, until it has done so too often to hope. */
export function startService({ name, start, graceMs, onGiveUp }: ServiceOptions): Service {
  let current: Child | undefined
  let stopped = false
  let ends: number[] = []

  function run(): void {
    if (stopped || current) return
    const child = (current = start())
    void child.ended.then((failure) => {
      if (current !== child) return
      current = undefined
      ends = [...ends.filter((at) => at > Date.now() - WINDOW_MS), Date.now()]
      const what = `The ${name} stopped (${failure ?? 'exit code 0'})`
      if (ends.length >= MOST_ENDS) {
        onGiveUp(
          new LaunchError(`${what} ${MOST_ENDS} times in a minute. Mend what the lines above name, and start again.`),
        )
      } else {
        console.error(`${what}. Starting it again.`)
        run()
      }
    })
  }

  async function end(): Promise<void> {
    const child = current
    current = undefined
    await child?.stop(graceMs)
  }

  run()
  return {
    restart: () => end().then(run),
    stop: () => {
      stopped = true
      return end()
    },
  }
}
