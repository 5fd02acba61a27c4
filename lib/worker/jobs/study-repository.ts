import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { draftInThread } from '@/lib/worker/thread/draft-in-thread'
import { doPlanJob } from './plan-job'

const TOO_SLOW = 'Reading the repository took too long and was stopped. Try again.'

/** Reads a plan's repository for the survey's filled-in answers, or for engineering mode's advice. */
export function studyRepository(db: Database, job: JobNamed<'study-repository'>, shutdown: AbortSignal): Promise<void> {
  const { purpose, jobId } = job

  return doPlanJob(db, job, shutdown, {
    isWanted: (plan) => (purpose === 'facts' ? plan.facts : plan.engineering)?.jobId === jobId,
    async run(plan, place, signal) {
      return purpose === 'facts'
        ? { type: 'factsRead', jobId, outcome: { found: await draftInThread('facts', { place }, signal, TOO_SLOW) } }
        : {
            type: 'advised',
            jobId,
            outcome: { advice: await draftInThread('advise', { place, plan }, signal, TOO_SLOW) },
          }
    },
    failed: (failure) => ({ type: purpose === 'facts' ? 'factsRead' : 'advised', jobId, outcome: { failure } }),
  })
}
