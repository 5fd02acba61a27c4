import type { Command, Report } from '@/lib/engine/plan/decide'
import { decideAll } from '@/lib/engine/plan/decide-all'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { Refused } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { storable } from '@/lib/server/core/database/storable'
import { storeRevision } from '@/lib/server/history/store-revision'
import { authorizeTokenCommands } from '@/lib/server/tokens/token-rights'
import { selectPlan, type PlacedPlan } from './load-plan'
import { commandContextOf, rulesOf } from './rules-of'
import { storeDecision } from './store-decision'

export type LockedPlan = PlacedPlan

const lastInLine = new Map<string, Promise<unknown>>()

/**
 * Lines a plan's transactions up before they take a connection. Waiting for its lock instead, a dozen of them would
 * hold the whole pool, and everybody else would wait too.
 */
export function inLineFor<Value>(planId: string, transact: () => Promise<Value>): Promise<Value> {
  const result = (lastInLine.get(planId) ?? Promise.resolve()).then(transact)
  function leave(): void {
    if (lastInLine.get(planId) === place) lastInLine.delete(planId)
  }
  const place = result.then(leave, leave)
  lastInLine.set(planId, place)
  return result
}

/** Commands on one plan take turns from here to the end of the transaction. Null if the plan is gone. */
export function lockPlan(tx: Transaction, planId: string): Promise<LockedPlan | null> {
  return selectPlan(tx, Prisma.sql`WHERE id = ${planId} FOR NO KEY UPDATE`)
}

export async function changePlan(
  tx: Transaction,
  locked: LockedPlan,
  input: Command | Report | (Command | Report)[],
  actor: Person | null,
): Promise<Plan> {
  const commandContext = commandContextOf(await rulesOf(tx, locked.repositoryId), actor)
  const inputs = [input].flat()
  await authorizeTokenCommands(tx, actor, locked.workspaceId, inputs)
  const result = decideAll(locked.plan, inputs, commandContext)
  if (!result.ok) throw new Refused(result.refusal)
  const { plan, events } = result.value
  if (events.length > 0 || !sameJson(plan, locked.plan))
    await storeDecision(tx, locked, result.value, commandContext, locked.plan)
  await storeRevision(tx, locked.plan, plan)
  return plan
}

/** The worker's way to a plan. A report that is stale, repeated or about a deleted plan changes nothing. */
export async function reportToPlan(db: Database, planId: string, report: Report): Promise<void> {
  await db.$transaction(async (tx) => {
    const locked = await lockPlan(tx, planId)
    if (!locked) return
    if (report.type === 'runFinished' && locked.plan.gates[report.gate].run?.id === report.runId) {
      await tx.groundingRun.create({
        data: { id: report.runId, planId, evidence: storable(report.evidence) },
        select: { id: true },
      })
    }
    await changePlan(tx, locked, report, null)
  })
}
