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
  /** Asks the process and its own children to end, and makes them when the time is up. */
  stop: (graceMs: number) => Promise<void>
}

/** Runs one of the checkout's scripts in a process group of its own, which cannot outlive this process. */
export function startChild([script, ...args]: [string, ...string[]], variables: Variables): Child {
  const child = spawn(
    process.execPath,
    [path.join(projectRoot, 'bin/tether.mjs'), path.resolve(projectRoot, script), ...args],
    {
      cwd: projectRoot,
      detached: true,
      env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1', ...variables },
      stdio: ['pipe', 'inherit', 'inherit'],
    },
  )
  let running = true

  function signalGroup(signal: NodeJS.Signals): void {
    try {
      if (running && child.pid) process.kill(-child.pid, signal)
    } catch {
      // The whole group has ended already.
    }
  }

  const ended = new Promise<string | null>((resolve) => {
    child.once('error', (error) => resolve(error.message))
    child.once('exit', (code, signal) => {
      signalGroup('SIGKILL')
      running = false
      resolve(code === 0 ? null : (signal ?? `exit code ${String(code)}`))
    })
  })

  async function stop(graceMs: number): Promise<void> {
    signalGroup('SIGTERM')
    const timer = setTimeout(() => signalGroup('SIGKILL'), graceMs)
    await ended
    clearTimeout(timer)
  }

  return { ended, stop }
}
