import type { Database } from '@/lib/server/core/database/client'
import { forgetSilentWorkers, liveWorkerIds, SILENCE_SECONDS } from '@/lib/server/monitoring/health'

// The queue has no call that gives an attempt back, so these reach into its table. Their tests guard an upgrade.

const WORKER_DIED = 'The worker died while running this job.'

/** Frees a stopping worker's unfinished jobs for any other, at no cost to their attempts. */
export async function handBackJobs(db: Database, workerId: string): Promise<void> {
  await db.$transaction([
    db.$executeRaw`
      UPDATE graphile_worker._private_jobs SET attempts = greatest(attempts - 1, 0) WHERE locked_by = ${workerId}`,
    db.$executeRaw`SELECT graphile_worker.force_unlock_workers(ARRAY[${workerId}]::text[])`,
    db.workerHeartbeat.deleteMany({ where: { id: workerId } }),
  ])
}

/**
 * Frees the jobs of workers that have fallen silent, which the queue alone would leave locked for four hours, and
 * returns how many. A first death costs a job no attempt. Further ones do, in case the job is what kills its worker.
 */
export async function recoverAbandonedJobs(db: Database): Promise<number> {
  const live = await liveWorkerIds(db)
  await forgetSilentWorkers(db)
  return db.$transaction(async (tx) => {
    const jobs = await tx.$queryRaw<{ locked_by: string }[]>`
      UPDATE graphile_worker._private_jobs
      SET attempts = attempts - (last_error IS DISTINCT FROM ${WORKER_DIED})::int, last_error = ${WORKER_DIED}
      WHERE locked_by IN (
        SELECT locked_by FROM graphile_worker._private_jobs
        WHERE locked_at IS NOT NULL AND locked_by <> ALL (${live}::text[])
        -- A worker that has only just started may hold a job before its first heartbeat.
        GROUP BY locked_by HAVING max(locked_at) < now() - make_interval(secs => ${SILENCE_SECONDS})
      )
      RETURNING locked_by`
    const dead = jobs.map((job) => job.locked_by)
    if (dead.length > 0) await tx.$executeRaw`SELECT graphile_worker.force_unlock_workers(${dead}::text[])`
    return jobs.length
  })
}

/** Frees jobs that a live worker holds but is not running, as when the answer that gave it one was lost on the way. */
export async function releaseStrayJobs(db: Database, workerId: string, runningIds: string[]): Promise<number> {
  return db.$executeRaw`
    UPDATE graphile_worker._private_jobs SET locked_by = NULL, locked_at = NULL
    WHERE locked_by = ${workerId} AND id::text <> ALL (${runningIds}::text[])
      AND locked_at < now() - make_interval(secs => ${SILENCE_SECONDS})`
}
