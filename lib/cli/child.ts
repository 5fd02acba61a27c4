import { spawn } from 'node:child_process'
import { createRequire } from 'node:module'
import path from 'node:path'
import { projectRoot } from './project-root'

// Resolved, since npm may put an installed package's dependencies beside it.
export const NEXT = createRequire(import.meta.url).resolve('next/dist/bin/next')

export type Variables = Record<string, string | undefined>

export interface Child {
  /** Settles when the process has ended: with null if all went well, else with how it ended. */
  ended: Promise<string | null>
  /** Asks the process to end, and makes it when the time is up. Its own children end with it. */
  stop: (graceMs: number) => Promise<void>
}

/** Below this, what V8 and the allocator hold in reserve for speed is what a thread lacks for its work. */
const SMALL_CONTAINER_BYTES = 2_000_000_000
const cap = process.constrainedMemory()
const THRIFT =
  cap > 0 && cap < SMALL_CONTAINER_BYTES
    ? {
        flags: ['--max-semi-space-size=2', '--heap-growing-percent=20'],
        variables: { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '131072' },
      }
    : { flags: [], variables: {} }

/** Runs one of the checkout's scripts in a process group of its own, which cannot outlive this process. */
export function startChild([script, ...args]: [string, ...string[]], variables: Variables): Child {
  const child = spawn(
    process.execPath,
    [...THRIFT.flags, path.join(projectRoot, 'bin/tether.mjs'), path.resolve(projectRoot, script), ...args],
    {
      cwd: projectRoot,
      detached: true,
      env: { ...THRIFT.variables, ...process.env, NEXT_TELEMETRY_DISABLED: '1', ...variables },
      stdio: ['pipe', 'inherit', 'inherit'],
    },
  )
  let running = true

  function killGroup(): void {
    try {
      if (running && child.pid) process.kill(-child.pid, 'SIGKILL')
    } catch {
      // The whole group has ended already.
    }
  }

  const ended = new Promise<string | null>((resolve) => {
    child.once('error', (error) => resolve(error.message))
    child.once('exit', (code, signal) => {
      killGroup()
      running = false
      resolve(code === 0 ? null : (signal ?? `exit code ${String(code)}`))
    })
  })

  async function stop(graceMs: number): Promise<void> {
    // Not the group: work that is finishing needs its git, and would report the loss of it as a failure.
    child.kill('SIGTERM')
    const timer = setTimeout(killGroup, graceMs)
    await ended
    clearTimeout(timer)
  }

  return { ended, stop }
}
