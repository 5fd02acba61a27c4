import { TIME_LIMITS } from '@/lib/engine/gates/gate'
import type { DesignReview } from '@/lib/engine/gates/review'
import { subjectHash, subjectOf } from '@/lib/engine/gates/subject'
import type { Database } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { environment } from '@/lib/server/core/environment'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { headOf } from '@/lib/server/repositories/branches'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { threads } from '@/lib/worker/thread/pool'
import { failureMessage } from './job-failure'

/** Judges a design as it stands, for those who are editing it. It is no gate's run, and changes no plan. */
export async function reviewDesignJob(
  db: Database,
  job: JobNamed<'review-design'>,
  signal: AbortSignal,
): Promise<void> {
  const { planId } = job
  const loaded = await loadPlan(db, planId)
  if (!loaded?.plan.design) return
  const { plan, repositoryId } = loaded
  const hash = subjectHash(plan, 'develop')
  const repository = await db.repository.findUniqueOrThrow({ where: { id: repositoryId } })
  const { commit } = await headOf(db, repository, plan.targetBranch)
  if (commit === null || (await db.designReview.count({ where: { planId, hash, commit, failure: null } })) > 0) return

  let result: { review: DesignReview | null; failure: string | null }
  try {
    const place = await ensureClone(db, repositoryId, commit, signal)
    const review = await threads.use(place.indexDir, signal, async (thread) => {
      await thread.call('open', { place }, { signal })
      const limit = AbortSignal.timeout(TIME_LIMITS.standard.hardMs * environment().timeLimitFactor)
      const subject = subjectOf(plan, 'develop')
      return thread.call('review', { place, subject }, { signal: AbortSignal.any([signal, limit]) })
    })
    result = { review, failure: null }
  } catch (error) {
    signal.throwIfAborted()
    result = { review: null, failure: failureMessage(error, job) }
  }
  const row = { hash, commit, failure: result.failure, review: storable(result.review ?? {}) }
  await db.designReview.upsert({ where: { planId }, create: { planId, ...row }, update: row, select: { planId: true } })
}
