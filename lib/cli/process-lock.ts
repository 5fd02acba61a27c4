import { mkdirSync, rmSync } from 'node:fs'
import path from 'node:path'
import { createOnce, readIfPresent } from './files'
import { errorCode } from './launch-error'
import { poll } from './poll'

/**
 * What tells a process from a later one with its id, as after a reboot or in a new container: its start time, where
 * /proc gives it. Undefined when the process has ended.
 */
export function processIdentity(pid: number): string | undefined {
  if (!Number.isInteger(pid) || pid <= 0) return undefined
  try {
    process.kill(pid, 0)
  } catch (error) {
    if (errorCode(error) !== 'EPERM') return undefined
  }
  let stat = ''
  try {
    stat = readIfPresent(`/proc/${pid}/stat`) ?? ''
  } catch (error) {
    if (errorCode(error) === 'ESRCH') return undefined
  }
  const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ')
  return fields[0] === 'Z' ? undefined : `${pid} ${fields[19] ?? 'unknown'}`
}

export type LockAttempt = { release: () => void } | { heldBy: number }

/** Takes a lock that lasts until it is released or this process ends, however it ends. */
export function tryLock(file: string): LockAttempt {
  while (!createOnce(file, processIdentity(process.pid) ?? '')) {
    const holder = readIfPresent(file)
    if (holder === undefined) continue
    const pid = Number.parseInt(holder, 10)
    if (processIdentity(pid) === holder) return { heldBy: pid }
    // Two who find the same stale lock must not both remove it: the slower would remove the quicker one's new lock.
    const clearing = tryLock(`${file}.clearing`)
    if ('heldBy' in clearing) return clearing
    if (readIfPresent(file) === holder) rmSync(file)
    clearing.release()
  }
  return {
    release: () => {
      rmSync(file, { force: true })
    },
  }
}

/** Runs the work alone, after any other process that holds the lock. */
export async function withLock<T>(file: string, work: () => Promise<T>, signal?: AbortSignal): Promise<T> {
  mkdirSync(path.dirname(file), { recursive: true })
  const release = await poll(() => {
    signal?.throwIfAborted()
    const attempt = tryLock(file)
    return 'release' in attempt && attempt.release
  }, Infinity)
  try {
    return await work()
  } finally {
    release?.()
  }
}
