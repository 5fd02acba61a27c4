import type { Command, Report } from '@/lib/engine/plan/decide'
import { decideAll } from '@/lib/engine/plan/decide-all'
import type { Person, Plan } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import type { Transaction } from '@/lib/server/database/client'
import { storeRevision } from '@/lib/server/history/store-revision'
import { authorizeTokenCommands } from '@/lib/server/tokens/token-rights'
import { planFromRow, type PlanRow } from './load-plan'
import { circumstancesOf, rulesOf } from './rules-of'
import { storeDecision } from './store-decision'

export type LockedPlan = ReturnType<typeof planFromRow>

/** Commands on one plan take turns from here to the end of the transaction. Null if the plan is gone. */
export async function lockPlan(tx: Transaction, planId: string): Promise<LockedPlan | null> {
  const [row] = await tx.$queryRaw<PlanRow[]>`
    SELECT state, "workspaceId", "repositoryId" FROM "Plan" WHERE id = ${planId} FOR NO KEY UPDATE`
  return row ? planFromRow(row) : null
}

export async function changePlan(
  tx: Transaction,
  locked: LockedPlan,
  input: Command | Report | Command[],
  actor: Person | null,
): Promise<Plan> {
  const circumstances = circumstancesOf(await rulesOf(tx, locked.repositoryId), actor)
  const inputs = [input].flat()
  await authorizeTokenCommands(tx, actor, locked.workspaceId, inputs)
  const result = decideAll(locked.plan, inputs, circumstances)
  if (!result.ok) throw new Refused(result.refusal)
  const { plan, events } = result.value
  if (events.length > 0 || !sameJson(plan, locked.plan))
    await storeDecision(tx, locked, result.value, circumstances, locked.plan)
  await storeRevision(tx, locked.plan, plan)
  return plan
}
