import { peopleOnPlan, type Wait, type WaitRules } from '@/lib/engine/inbox/wait'
import type { Plan } from '@/lib/engine/plan/plan'
import { editsInWords, hasTriedToPublish, statusConflicts } from '@/lib/engine/publishing/publishing'
import { compose } from '@/lib/formats/publishing/compose'
import type { Transaction } from '@/lib/server/core/database/client'
import { loadTracking } from '@/lib/server/publishing/tracking'
import { waitingEdits } from '@/lib/server/publishing/waiting-edits'

const KIND = 'repository-edit'

/**
 * One item for all of a plan's conflicts and proposals. Comparing its files is slow, so that is done only when
 * `filesChanged`, or while the item waits: an edit on the board can make a proposal a conflict, or moot.
 */
export async function editWaits(tx: Transaction, plan: Plan, rules: WaitRules, filesChanged: boolean): Promise<Wait[]> {
  if (plan.status !== 'open') return []
  if (!filesChanged) {
    if (!hasTriedToPublish(plan.publishing)) return []
    if ((await tx.inboxItem.count({ where: { planId: plan.id, kind: KIND } })) === 0) return []
  }
  const edits = waitingEdits(compose(plan, (await loadTracking(tx, plan.id)).files).composed)
  const proposals = edits.filter(({ state }) => state !== 'conflict').length
  const conflicts = edits.length - proposals + statusConflicts(plan).length
  if (conflicts + proposals === 0) return []
  const summary = `found ${editsInWords(conflicts, proposals)} in the plan’s files`
  return [{ kind: KIND, id: 'edits', on: peopleOnPlan(plan, rules), by: null, summary }]
}
