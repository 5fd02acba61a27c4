import { decide, type Command, type Report } from '@/lib/engine/plan/decide'
import type { Person, Plan } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import type { Transaction } from '@/lib/server/database/client'
import { storeRevision } from '@/lib/server/history/store-revision'
import { loadPlan } from './load-plan'
import { circumstancesOf, rulesOf } from './rules-of'
import { storeDecision } from './store-decision'

export type LockedPlan = NonNullable<Awaited<ReturnType<typeof loadPlan>>>

/** Commands on one plan take turns from here to the end of the transaction. Null if the plan is gone. */
export async function lockPlan(tx: Transaction, planId: string): Promise<LockedPlan | null> {
  await tx.$executeRaw`SELECT 1 FROM "Plan" WHERE id = ${planId} FOR NO KEY UPDATE`
  return loadPlan(tx, planId)
}

export async function changePlan(
  tx: Transaction,
  locked: LockedPlan,
  input: Command | Report,
  actor: Person | null,
): Promise<Plan> {
  const circumstances = circumstancesOf(await rulesOf(tx, locked.repositoryId), actor)
  const result = decide(locked.plan, input, circumstances)
  if (!result.ok) throw new Refused(result.refusal)
  const { plan, events } = result.value
  if (events.length > 0 || !sameJson(plan, locked.plan)) await storeDecision(tx, locked, result.value, circumstances)
  await storeRevision(tx, locked.plan, plan)
  return plan
}
