import { changedPathsOf } from '@/lib/engine/collisions/footprint'
import type { Plan } from '@/lib/engine/plan/plan'
import { hashOfJson, sameJson } from '@/lib/engine/same-json'
import { backs, type Omissions } from '@/lib/engine/tasks/commits'
import { coversPath, withoutPlanFiles } from '@/lib/grounding/verify/planned-work'
import { changedPaths, listBranchCommits, type WorkHead } from '@/lib/repo/git/branch-commits'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import type { Database } from '@/lib/server/core/database/client'
import { log } from '@/lib/server/core/log'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { workHeadOf } from '@/lib/server/repositories/branches'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { draftInThread } from '@/lib/worker/thread/draft-in-thread'
import type { SnapshotPlace } from '@/lib/worker/thread/protocol'

/** A commit that mends an omission changes no task's file, so it is known only by its branch or by the plan's key. */
async function changedByWork(
  plan: Plan,
  { gitDir, commit: start }: SnapshotPlace,
  head: WorkHead,
  signal: AbortSignal,
): Promise<string[]> {
  const backing = plan.commits.filter(({ links }) => links.some(backs))
  const branches = new Set(backing.flatMap(({ branch }) => (branch === head.branch ? [] : branch)))
  const followUps = (await listBranchCommits(gitDir, { after: start }, head, signal)).filter(
    ({ branch, message, parents }) => parents.length < 2 && (branches.has(branch) || message.includes(plan.key)),
  )
  const ids = new Set([...backing, ...followUps].map(({ id }) => id))
  const changed = new Set([...(await changedPaths(gitDir, [...ids], signal)).values()].flat())
  return withoutPlanFiles([...changed].sort(), new Set(changedPathsOf(plan)))
}

async function omissionsOf(
  plan: Plan,
  repositoryId: string,
  head: WorkHead,
  signal: AbortSignal,
): Promise<Omissions | null> {
  if (!plan.commits.some(({ links }) => links.some(backs))) return null
  const folders = cacheFolders(repositoryId)
  // After a force-push, a rebuilt clone may lack the baseline.
  const start = plan.baselineCommit && (await findCommit(folders.gitDir, plan.baselineCommit, signal))
  const place = { ...folders, commit: start ?? head.commit }
  const changed = await changedByWork(plan, place, head, signal)
  const work = {
    request: [plan.title, plan.scope?.problem].join('\n\n').trim(),
    changed,
    tasks: [{ untouched: changedPathsOf(plan) }],
  }
  const of = hashOfJson([place.commit, work])
  if (plan.omissions?.of === of) return plan.omissions
  const files = await draftInThread('missed', { place, work }, signal, 'Looking for omissions took too long.')
  return { of, files: files.filter(({ path }) => !changed.some((each) => coversPath([path], each))) }
}

/**
 * Tells each open plan what its commits may have left out. Like the reading of those commits, it follows the fetch in
 * the same job, and a failure waits for the next.
 */
export async function findOmissions(db: Database, repositoryId: string, signal: AbortSignal): Promise<void> {
  const repository = await db.repository.findUnique({ where: { id: repositoryId } })
  if (!repository?.headBranch || !repository.headCommit) return
  const own = { branch: repository.headBranch, commit: repository.headCommit }
  const plans = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Plan" WHERE "repositoryId" = ${repositoryId} AND status = 'open'
      AND (state #> '{commits,0}' IS NOT NULL OR state -> 'omissions' IS NOT NULL)`
  for (const { id } of plans) {
    try {
      const plan = (await loadPlan(db, id))?.plan
      const head = plan && (await workHeadOf(db, repositoryId, own, plan))
      if (!head) continue
      const omissions = await omissionsOf(plan, repositoryId, head, signal)
      if (!sameJson(omissions, plan.omissions ?? null))
        await reportToPlan(db, id, { type: 'omissionsFound', omissions })
    } catch (error) {
      signal.throwIfAborted()
      log.error({ err: error, planId: id }, 'What a plan’s commits left out could not be worked out')
    }
  }
}
