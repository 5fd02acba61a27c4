import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { readBoardKnowledge } from '@/lib/server/plans/read-board-knowledge'
import { webProviderOf } from '@/lib/server/providers/web-search'
import { draftInThread } from '@/lib/worker/thread/draft-in-thread'
import { doPlanJob } from './plan-job'

const TOO_SLOW = 'Drafting took too long and was stopped. Shorten the request, then try again.'

/** Drafts one of a plan's artifacts from its repository, and reports the draft or why there is none. */
export function draftArtifactJob(db: Database, job: JobNamed<'draft-artifact'>, shutdown: AbortSignal): Promise<void> {
  const { kind, jobId } = job
  return doPlanJob(db, job, shutdown, {
    isWanted: (plan) => plan.drafting[kind].jobId === jobId,
    async run(plan, place, signal) {
      const board = kind === 'scope' ? await readBoardKnowledge(db, plan.id) : undefined
      const draft = await draftInThread('draft', { place, kind, plan, board }, signal, TOO_SLOW)
      return { type: 'drafted', jobId, commit: place.commit, draft, canSearch: webProviderOf(environment()) !== null }
    },
    failed: (message) => ({ type: 'draftFailed', kind, jobId, message }),
  })
}
