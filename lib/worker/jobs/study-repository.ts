import type { Report } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Database } from '@/lib/server/database/client'
import { environment } from '@/lib/server/environment'
import type { JobNamed } from '@/lib/server/jobs/enqueue'
import { threads } from '@/lib/worker/thread/pool'
import { doPlanJob } from './plan-job'

/** Far more than it takes. It keeps a reading that never ends from holding a thread for good. */
const LIMIT_MS = 120_000

/** Reads a plan's repository for the survey's filled-in answers, or for engineering mode's advice. */
export function studyRepository(db: Database, job: JobNamed<'study-repository'>, shutdown: AbortSignal): Promise<void> {
  const { purpose, jobId } = job
  const failed = (failure: string): Report => ({
    type: purpose === 'facts' ? 'factsRead' : 'advised',
    jobId,
    outcome: { failure },
  })
  return doPlanJob(db, job, shutdown, {
    isWanted: (plan: Plan) => (purpose === 'facts' ? plan.facts : plan.engineering)?.jobId === jobId,
    run: (plan, place, stop) =>
      threads.use(place.indexDir, stop, async (thread): Promise<Report> => {
        await thread.call('open', { place }, { signal: stop })
        const limit = AbortSignal.timeout(Math.ceil(LIMIT_MS * Math.max(1, environment().timeLimitFactor)))
        const signal = AbortSignal.any([stop, limit])
        try {
          return purpose === 'facts'
            ? { type: 'factsRead', jobId, outcome: { found: await thread.call('facts', { place }, { signal }) } }
            : { type: 'advised', jobId, outcome: { advice: await thread.call('advise', { place, plan }, { signal }) } }
        } catch (error) {
          if (!limit.aborted) throw error
          return failed('Reading the repository took too long and was stopped. Try again.')
        }
      }),
    failed,
  })
}
