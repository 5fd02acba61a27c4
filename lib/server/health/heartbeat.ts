import type { Database } from '@/lib/server/database/client'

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
