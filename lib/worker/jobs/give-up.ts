import type { Report } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { checkOfGate } from '@/lib/grounding/check'
import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { failedEvidence } from './job-failure'

const AWAITED = ['run-gate', 'draft-artifact', 'publish-plan'] as const
type AwaitedJob = JobNamed<(typeof AWAITED)[number]>

const GAVE_UP = 'The server failed at this several times, and gave up. Try again; its log has the details.'

function failureOf(job: AwaitedJob, plan: Plan): Report {
  switch (job.name) {
    case 'run-gate': {
      const evidence = failedEvidence(checkOfGate(plan, job.gate, []).tier, GAVE_UP)
      return { type: 'runFinished', gate: job.gate, runId: job.runId, evidence, citations: [] }
    }
    case 'draft-artifact':
      return { type: 'draftFailed', kind: job.kind, jobId: job.jobId, message: GAVE_UP }
    case 'publish-plan':
      return { type: 'publishEnded', jobId: job.jobId, retriedAfter: null, failure: GAVE_UP }
  }
}

/** The queue tells nobody when a job has used up its attempts, and the job's plan would wait for ever. */
export async function giveUpExhaustedJobs(db: Database): Promise<void> {
  // A job that is asked for again while it runs loses its key and its attempts to the new one, which does its work.
  await db.$executeRaw`
    SELECT FROM graphile_worker.complete_jobs(ARRAY(
      SELECT id FROM graphile_worker.jobs WHERE attempts >= max_attempts AND locked_at IS NULL AND key IS NULL))`
  // A job's key is its payload.
  const exhausted = await db.$queryRaw<{ id: bigint; job: AwaitedJob }[]>`
    SELECT id, key::json AS job FROM graphile_worker.jobs
    WHERE attempts >= max_attempts AND locked_at IS NULL AND key IS NOT NULL AND task_identifier = ANY (${AWAITED})`
  for (const { id, job } of exhausted) {
    const loaded = await loadPlan(db, job.planId)
    if (loaded) await reportToPlan(db, job.planId, failureOf(job, loaded.plan))
    await db.$executeRaw`SELECT FROM graphile_worker.complete_jobs(ARRAY[${id}]::bigint[])`
  }
}
