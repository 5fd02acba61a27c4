import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/database/client'
import { environment } from '@/lib/server/environment'
import type { JobNamed } from '@/lib/server/jobs/enqueue'
import { readBoardKnowledge } from '@/lib/server/plans/read-board-knowledge'
import { webProviderOf } from '@/lib/server/providers/web-search'
import { threads } from '@/lib/worker/thread/pool'
import { doPlanJob } from './plan-job'

/** Far more than a draft takes. It keeps one that never ends from holding a thread for good. */
const LIMIT_MS = 120_000

/** Drafts one of a plan's artifacts from its repository, and reports the draft or why there is none. */
export function draftArtifactJob(db: Database, job: JobNamed<'draft-artifact'>, shutdown: AbortSignal): Promise<void> {
  const { kind, jobId } = job
  return doPlanJob(db, job, shutdown, {
    isWanted: (plan) => plan.drafting[kind].jobId === jobId,
    run: (plan, place, signal) =>
      threads.use(place.indexDir, signal, async (thread) => {
        await thread.call('open', { place }, { signal })
        const board = kind === 'scope' ? await readBoardKnowledge(db, plan.id) : undefined
        const canSearch = webProviderOf(environment()) !== null
        const limit = AbortSignal.timeout(Math.ceil(LIMIT_MS * Math.max(1, environment().timeLimitFactor)))
        try {
          const draft = await thread.call(
            'draft',
            { place, kind, plan, board },
            { signal: AbortSignal.any([signal, limit]) },
          )
          return { type: 'drafted', jobId, commit: place.commit, draft, canSearch }
        } catch (error) {
          if (limit.aborted)
            refuse('unavailable', 'Drafting took too long and was stopped. Shorten the request, then try again.')
          throw error
        }
      }),
    failed: (message) => ({ type: 'draftFailed', kind, jobId, message }),
  })
}
