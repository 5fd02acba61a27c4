import type { Report } from '@/lib/engine/plan/decide'
import type { Database } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { changePlan, lockPlan } from './change-plan'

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
