import type { Report } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import type { PlanJob } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { ensureClone, type Clone } from '@/lib/server/repositories/ensure-clone'
import { failureMessage } from './job-failure'
import { watchWanted } from './watch-wanted'

export interface PlanWork {
  /** Whether the plan still waits for this very job. */
  isWanted: (plan: Plan) => boolean
  onStart?: () => Promise<void>
  /** `signal` aborts once the job is no longer wanted. */
  run: (plan: Plan, clone: Clone, signal: AbortSignal) => Promise<Report>
  /** The report to make instead. `message` is fit to show. */
  failed: (message: string, plan: Plan) => Report
}

/** Comes back in a second. Waiting here could take every slot from the very fetch that is waited for. */
async function postpone(db: Database, job: JobNamed<PlanJob['name']>): Promise<void> {
  const payload = JSON.stringify(job)
  await db.$executeRaw`SELECT graphile_worker.add_job(
    ${job.name}, ${payload}::json, max_attempts => 5, job_key => ${payload}, run_at => now() + interval '1 second')`
}

/**
 * Does a plan's job against the head of its target branch, and ends in a report whatever goes wrong with the work.
 * Only a shutdown or a lost database throws, so that the job is run again.
 */
export async function doPlanJob(
  db: Database,
  job: JobNamed<PlanJob['name']>,
  shutdown: AbortSignal,
  work: PlanWork,
): Promise<void> {
  const loaded = await loadPlan(db, job.planId)
  if (!loaded || !work.isWanted(loaded.plan)) return
  await work.onStart?.()
  const repository = await db.repository.findUniqueOrThrow({ where: { id: loaded.repositoryId } })
  if (repository.headCommit === null && repository.status !== 'failed') return postpone(db, job)

  const watch = watchWanted(async () => {
    const now = await loadPlan(db, job.planId)
    return now !== null && work.isWanted(now.plan)
  })
  const signal = AbortSignal.any([shutdown, watch.signal])
  let report: Report
  try {
    if (repository.headCommit === null && repository.error) refuse('conflict', repository.error)
    report = await work.run(loaded.plan, await ensureClone(db, repository.id, loaded.plan, signal), signal)
  } catch (error) {
    shutdown.throwIfAborted()
    if (watch.signal.aborted) return
    report = work.failed(failureMessage(error, job), loaded.plan)
  } finally {
    await watch.stop()
  }
  await reportToPlan(db, job.planId, report)
}
