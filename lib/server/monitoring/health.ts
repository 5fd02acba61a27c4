import type { Database } from '@/lib/server/core/database/client'
import { log } from '@/lib/server/core/log'

export const BEAT_SECONDS = 5
/** A worker that has been silent this long counts as dead. */
export const SILENCE_SECONDS = 30

// Every time here is the database's, as the instances' own clocks may disagree.

export async function recordHeartbeat(db: Database, workerId: string): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "WorkerHeartbeat" (id, "seenAt") VALUES (${workerId}, now())
    ON CONFLICT (id) DO UPDATE SET "seenAt" = now()`
}

export async function liveWorkerIds(db: Database): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "WorkerHeartbeat" WHERE "seenAt" > now() - make_interval(secs => ${SILENCE_SECONDS})`
  return rows.map(({ id }) => id)
}

export async function forgetSilentWorkers(db: Database): Promise<void> {
  await db.$executeRaw`DELETE FROM "WorkerHeartbeat" WHERE "seenAt" <= now() - make_interval(secs => ${SILENCE_SECONDS})`
}

const ANSWER_WITHIN_MS = 5000

interface Health {
  ready: boolean
  database: 'ready' | 'unreachable'
  /** Workers report through the database, so without it nothing is known of them. */
  worker: 'ready' | 'not running' | 'unknown'
}

export async function checkHealth(db: Database): Promise<Health> {
  let timer: NodeJS.Timeout | undefined
  const tooLate = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error('The database did not answer in time.')), ANSWER_WITHIN_MS)
  })
  try {
    const ready = (await Promise.race([liveWorkerIds(db), tooLate])).length > 0
    return { ready, database: 'ready', worker: ready ? 'ready' : 'not running' }
  } catch (err) {
    log.warn({ err }, 'The health check could not reach the database.')
    return { ready: false, database: 'unreachable', worker: 'unknown' }
  } finally {
    clearTimeout(timer)
  }
}
