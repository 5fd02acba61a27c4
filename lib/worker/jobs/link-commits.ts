import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import { withVerdicts } from '@/lib/engine/tasks/commit-commands'
import { changedPaths, listBranchCommits, type Start, type WorkHead } from '@/lib/repo/git/branch-commits'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import type { Database } from '@/lib/server/core/database/client'
import type { Prisma, Repository } from '@/lib/server/core/database/generated/client'
import { log } from '@/lib/server/core/log'
import { requestsNaming } from '@/lib/server/hosts/known-requests'
import { requestsByCommit } from '@/lib/server/hosts/request-work'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { workHeadOf } from '@/lib/server/repositories/branches'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { planCommits, type History } from '@/lib/server/tasks/plan-commits'
import { bidsOf, shortIdsIn, type Bid } from '@/lib/server/tasks/short-ids'
import { standingWork } from '@/lib/server/tasks/standing-work'

/** Null for a plan whose target branch is gone. */
type Reader = (plan: Plan) => Promise<History | null>

const WITH_TASKS = { summary: { path: ['tasks', 'total'], gt: 0 } }

/** For how long a revert reopens a plan that is done. */
const REVERT_DAYS = 30

function doneLately(): Prisma.PlanWhereInput {
  return { status: 'done', updatedAt: { gte: new Date(Date.now() - REVERT_DAYS * 24 * 60 * 60_000) } }
}

function revertedOf(plan: Plan, { commits, work }: History): string[] {
  const merged = new Set(plan.commits.filter(({ mergedAt }) => mergedAt).map(({ id }) => id))
  return commits.filter((commit) => merged.has(commit.id) && !work.stands(commit)).map(({ id }) => id)
}

/** Reads the commits since a plan's baseline. Plans share baselines and commits, so each is read once. */
function commitReader(gitDir: string, headFor: (plan: Plan) => Promise<WorkHead | null>, signal: AbortSignal): Reader {
  const paths = new Map<string, string[]>()
  let last: { baseline: string; branch: string; history: History } | undefined
  return async (plan) => {
    const { baselineCommit: baseline, createdAt } = plan
    const head = await headFor(plan)
    if (!head) return null
    if (last?.baseline === baseline && last.branch === head.branch) return last.history
    // After a force-push, a rebuilt clone may lack the baseline.
    const after = baseline === null ? null : await findCommit(gitDir, baseline, signal)
    const start: Start = after === null ? { since: Date.parse(createdAt) / 1000 } : { after }
    const listed = await listBranchCommits(gitDir, start, head, signal)
    const unread = listed.map(({ id }) => id).filter((id) => !paths.has(id))
    for (const [id, changed] of await changedPaths(gitDir, unread, signal)) paths.set(id, changed)
    const commits = listed.map((commit) => ({ ...commit, paths: paths.get(commit.id) ?? [] }))
    const history = { gitDir, commits, work: standingWork(commits) }
    if (after !== null) last = { baseline: after, branch: head.branch, history }
    return history
  }
}

/** By commit: which plans its short ids could mean. A plan that has ended still has a claim to what came before. */
async function readBids(db: Database, repositoryId: string, read: Reader): Promise<Map<string, Bid[]>> {
  const ofRepository = { repositoryId, ...WITH_TASKS }
  const { _min } = await db.plan.aggregate({ where: { ...ofRepository, status: 'open' }, _min: { createdAt: true } })
  const plans = await db.plan.findMany({
    where: { ...ofRepository, OR: [{ status: 'open' }, { updatedAt: { gte: _min.createdAt ?? new Date() } }] },
    orderBy: { key: 'asc' },
    select: { id: true },
  })
  const bids = new Map<string, Bid[]>()
  for (const { id } of plans) {
    const plan = (await loadPlan(db, id))?.plan
    const history = plan && (await read(plan))
    if (!history) continue
    const { commits, work } = history
    for (const commit of commits) {
      if (plan.status !== 'open' && commit.writtenAt > plan.updatedAt) continue
      const own = bidsOf(plan, { ...commit, words: work.wordsOf(commit) })
      if (own.length > 0) bids.set(commit.id, [...(bids.get(commit.id) ?? []), ...own])
    }
  }
  return bids
}

/**
 * Tells each open plan which commits have to do with its tasks. It follows the fetch in the same job, because another
 * worker's clone may lack the newest commits of other branches. A failure waits for the next fetch.
 */
export async function linkCommits(db: Database, repositoryId: string, signal: AbortSignal): Promise<void> {
  const fetched = (): Promise<Pick<Repository, 'headBranch' | 'headCommit' | 'fetchedAt'> | null> =>
    db.repository.findUnique({
      where: { id: repositoryId },
      select: { headBranch: true, headCommit: true, fetchedAt: true },
    })
  const repository = await fetched()
  if (!repository?.headBranch || !repository.headCommit) return
  const head = { branch: repository.headBranch, commit: repository.headCommit }
  const read = commitReader(
    cacheFolders(repositoryId).gitDir,
    (plan) => workHeadOf(db, repositoryId, head, plan),
    signal,
  )
  const plans = await db.plan.findMany({
    where: { repositoryId, ...WITH_TASKS, OR: [{ status: 'open' }, doneLately()] },
    orderBy: { key: 'asc' },
    select: { id: true },
  })
  let bids: Map<string, Bid[]> | undefined
  for (const { id } of plans) {
    try {
      const plan = (await loadPlan(db, id))?.plan
      const history = plan && (await read(plan))
      if (!history) continue
      const reverted = revertedOf(plan, history)
      if (plan.status !== 'open' && reverted.length === 0) continue
      if (history.commits.some(({ message }) => shortIdsIn(message).length > 0))
        bids ??= await readBids(db, repositoryId, read)
      const requests = await requestsByCommit(plan, await requestsNaming(db, repositoryId, plan.key), history, signal)
      const commits = await planCommits(plan, history, bids ?? new Map<string, Bid[]>(), requests, signal)
      if (sameJson(withVerdicts(commits, plan.commits), plan.commits)) continue
      // A later fetch reports for itself.
      if (!sameJson(await fetched(), repository)) return
      await reportToPlan(db, id, { type: 'commitsRead', commits, reverted })
    } catch (error) {
      signal.throwIfAborted()
      log.error({ err: error, planId: id }, 'The commits of a plan could not be read')
    }
  }
}
