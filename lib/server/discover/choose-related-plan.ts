import { z } from 'zod'
import { RELATED_ACTIONS, type RelatedAction } from '@/lib/engine/discover/related-plan'
import { inheritanceOf, requireUndecided } from '@/lib/engine/discover/related-reports'
import { idSchema } from '@/lib/engine/limits'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { authorize, notFound } from '@/lib/server/core/authorize'
import type { Transaction } from '@/lib/server/core/database/client'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { changePlan, lockPlan, type LockedPlan } from '@/lib/server/plans/change-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { readPublishedInheritance } from '@/lib/server/plans/read-published-inheritance'
import { removePlan } from '@/lib/server/plans/remove-plan'

/** Always in the order of their ids, so that two plans that choose each other take turns. */
async function lockAll(tx: Transaction, ids: string[]): Promise<Map<string, LockedPlan | null>> {
  const locked = new Map<string, LockedPlan | null>()
  for (const id of ids.toSorted()) locked.set(id, await lockPlan(tx, id))
  return locked
}

function retire(
  tx: Transaction,
  other: LockedPlan,
  action: RelatedAction,
  byKey: string,
  caller: Person,
): Promise<unknown> {
  if (action === 'delete') return removePlan(tx, other, caller)
  const as = action === 'resume' ? 'superseded' : 'archived'
  // People cannot change a plan that has ended, so Groundplan does it for them.
  return changePlan(tx, other, { type: 'replaced', as, byKey }, other.plan.status === 'open' ? caller : null)
}

/** Changes both plans in one transaction. Their files change with this plan's next publish. */
export const chooseRelatedPlan = workspaceOperation({
  name: 'chooseRelatedPlan',
  role: 'member',
  input: z.object({
    planId: idSchema,
    file: z.string(),
    action: z.enum(RELATED_ACTIONS),
    scopeFile: z.string().trim().min(1, 'Give the path of its Scope.').max(1_000).nullish(),
  }),
  workspaceOf: byPlan,
  async run({ db, caller, workspaceId, transaction }, { planId, file, action, scopeFile }) {
    const { plan, repositoryId } = (await loadPlan(db, planId)) ?? notFound()
    if (plan.relatedChoices.some((choice) => choice.file === file && choice.action === action)) return plan
    const related = requireUndecided(plan, file)
    const otherId = related.planId
    const fromFiles =
      action === 'resume' && otherId === null
        ? await readPublishedInheritance(db, { repositoryId, plan }, related, scopeFile)
        : null

    return transaction(async (tx) => {
      if (action === 'delete') await authorize(tx, caller, workspaceId, 'admin')
      const locked = await lockAll(tx, otherId === null ? [planId] : [planId, otherId])
      const other = otherId === null ? null : locked.get(otherId)
      const inheritance =
        action === 'resume'
          ? (fromFiles ?? inheritanceOf(other?.plan ?? refuse('not_found', 'That plan has since been deleted.')))
          : null
      const own = locked.get(planId) ?? notFound()
      const changed = await changePlan(tx, own, { type: 'relatedPlanChosen', file, action, inheritance }, caller)
      if (other) await retire(tx, other, action, plan.key, caller)
      return changed
    })
  },
})
