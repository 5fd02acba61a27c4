import type { Plan } from '@/lib/engine/plan/plan'
import { HistoryReader, type Change } from '@/lib/repo/citations/history-reader'
import { sortCitation, type Sorted } from '@/lib/repo/citations/sort-citation'
import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { headOf } from '@/lib/server/repositories/branches'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { isOwnCommit } from '@/lib/server/tasks/own-commits'

/** Null when the plan's target branch, or its repository, is gone. */
async function targetCommit(db: Database, id: string, { targetBranch }: Plan): Promise<string | null> {
  const repository = await db.repository.findUnique({ where: { id } })
  return repository && (await headOf(db, repository, targetBranch)).commit
}

async function sortCitations(history: HistoryReader, plan: Plan, head: string): Promise<(Sorted & { id: string })[]> {
  const isOwn = (change: Change): boolean => isOwnCommit(plan, change)
  const outcomes = []
  for (const citation of plan.citations) {
    if ((citation.drift?.commit ?? citation.commit) === head) continue
    outcomes.push({ id: citation.id, ...(await sortCitation(history, citation, head, isOwn)) })
  }
  return outcomes
}

/** Tells each open plan what has become of its citations at the head of its target branch. */
export async function checkDrift(db: Database, job: JobNamed<'check-drift'>, signal: AbortSignal): Promise<void> {
  const { repositoryId } = job
  const plans = await db.plan.findMany({ where: { repositoryId, status: 'open' }, select: { id: true } })
  if (plans.length === 0) return
  const { gitDir, commit: ownHead } = await ensureClone(db, repositoryId, undefined, signal)
  const history = new HistoryReader(gitDir, signal)
  const held = new Set([ownHead])
  const failures: unknown[] = []
  for (const { id } of plans) {
    try {
      const plan = (await loadPlan(db, id))?.plan
      const commit = plan && plan.citations.length > 0 ? await targetCommit(db, repositoryId, plan) : null
      if (!plan || commit === null) continue
      if (!held.has(commit)) held.add((await ensureClone(db, repositoryId, commit, signal)).commit)
      const outcomes = await sortCitations(history, plan, commit)
      if (outcomes.length === 0) continue
      // The fetch that moved the head has queued a check of its own.
      if ((await targetCommit(db, repositoryId, plan)) !== commit) return
      await reportToPlan(db, id, { type: 'citationsChecked', commit, outcomes })
    } catch (error) {
      signal.throwIfAborted()
      // One plan's trouble must not keep the others unchecked.
      failures.push(error)
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, 'Some plans could not be checked for drift.')
}
