import { mkdir, rm, stat, utimes } from 'node:fs/promises'
import path from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'

const RENEW_MS = 2_000
const STALE_MS = 20_000
const RETRY_MS = 100

async function take(lock: string): Promise<boolean> {
  await mkdir(path.dirname(lock), { recursive: true, mode: 0o700 })
  try {
    await mkdir(lock)
    return true
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  }
  const held = await stat(lock).catch(() => null)
  if (held && Date.now() - held.mtimeMs > STALE_MS) await rm(lock, { recursive: true, force: true })
  return false
}

/**
 * Runs the work while no other process works on this folder. The holder keeps touching the lock, so a killed one's
 * goes stale. Process ids would not do: containers that share a volume cannot see each other's.
 */
export async function withFolderLock<Value>(
  folder: string,
  signal: AbortSignal | undefined,
  work: () => Promise<Value>,
): Promise<Value> {
  const lock = `${folder}.lock`
  while (!(await take(lock))) await pause(RETRY_MS, undefined, { signal })
  const renewal = setInterval(() => void utimes(lock, new Date(), new Date()).catch(() => undefined), RENEW_MS)
  try {
    return await work()
  } finally {
    clearInterval(renewal)
    await rm(lock, { recursive: true, force: true })
  }
}
