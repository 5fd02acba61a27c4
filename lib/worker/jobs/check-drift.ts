import type { Plan } from '@/lib/engine/plan/plan'
import { HistoryReader, type Change } from '@/lib/repo/citations/history-reader'
import { sortCitation, type Sorted } from '@/lib/repo/citations/sort-citation'
import type { Database } from '@/lib/server/core/database/client'
import type { JobNamed } from '@/lib/server/core/jobs'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { isOwnCommit } from '@/lib/server/tasks/own-commits'

async function headOf(db: Database, id: string): Promise<string | null> {
  return (await db.repository.findUnique({ where: { id }, select: { headCommit: true } }))?.headCommit ?? null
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

/** Tells each open plan what has become of its citations at the repository's head. */
export async function checkDrift(db: Database, job: JobNamed<'check-drift'>, signal: AbortSignal): Promise<void> {
  const { repositoryId } = job
  const plans = await db.plan.findMany({ where: { repositoryId, status: 'open' }, select: { id: true } })
  if (plans.length === 0) return
  const { gitDir, commit } = await ensureClone(db, repositoryId, undefined, signal)
  const history = new HistoryReader(gitDir, signal)
  const failures: unknown[] = []
  for (const { id } of plans) {
    try {
      const loaded = await loadPlan(db, id)
      const outcomes = loaded ? await sortCitations(history, loaded.plan, commit) : []
      if (outcomes.length === 0) continue
      // The fetch that moved the head has queued a check of its own.
      if ((await headOf(db, repositoryId)) !== commit) return
      await reportToPlan(db, id, { type: 'citationsChecked', commit, outcomes })
    } catch (error) {
      signal.throwIfAborted()
      // One plan's trouble must not keep the others unchecked.
      failures.push(error)
    }
  }
  if (failures.length > 0) throw new AggregateError(failures, 'Some plans could not be checked for drift.')
}
