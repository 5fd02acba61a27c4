import { targetBranchOf } from '@/lib/engine/target/target'
import { updateClone } from '@/lib/repo/remote/clone'
import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { syncPlan, tipsOf } from '@/lib/server/publishing/sync'
import { loadTracking, trackedPlanIds } from '@/lib/server/publishing/tracking'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { storedRemote } from '@/lib/server/repositories/stored-remote'

/** Brings each published plan the ticks, statuses and edits that its files have had in the repository. */
export async function syncPlans(db: Database, job: JobNamed<'read-back'>, signal: AbortSignal): Promise<void> {
  const repository = await db.repository.findUnique({ where: { id: job.repositoryId } })
  if (!repository) return
  const known = []
  for (const id of await trackedPlanIds(db, repository.id)) known.push({ id, tracking: await loadTracking(db, id) })
  const { gitDir } = cacheFolders(repository.id)
  // Another instance may have made the last fetch or push, and an old tip would read as someone's undoing of it.
  await updateClone(gitDir, storedRemote(repository), { signal })

  const failures: unknown[] = []
  for (const { id, tracking } of known) {
    try {
      const plan = (await loadPlan(db, id))?.plan
      // A publish reads the branches itself.
      if (!plan || plan.publishing.job) continue
      const fetched = { gitDir, targetBranch: targetBranchOf(plan, repository), tracking }
      const tips = await tipsOf(fetched, plan)
      if (tips && JSON.stringify(tips) !== tracking.readAt) await syncPlan(db, plan, fetched, tips)
    } catch (error) {
      signal.throwIfAborted()
      // One plan's trouble must not keep the others unread.
      failures.push(error)
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, 'Some plans’ files could not be synced.')
}
