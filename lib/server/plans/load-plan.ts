import type { Plan } from '@/lib/engine/plan/plan'
import { upgradePlan } from '@/lib/engine/upgrade/upgrade'
import type { Transaction } from '@/lib/server/database/client'

/** A stored state is trusted: only the engine writes it. */
export function planFromState(state: unknown): Plan {
  return upgradePlan(state as Plan)
}

export interface PlanRow {
  state: unknown
  workspaceId: string
  repositoryId: string
}

export function planFromRow({ state, ...place }: PlanRow): { plan: Plan; workspaceId: string; repositoryId: string } {
  return { plan: planFromState(state), ...place }
}

export async function loadPlan(db: Transaction, planId: string): Promise<ReturnType<typeof planFromRow> | null> {
  const row = await db.plan.findUnique({
    where: { id: planId },
    select: { state: true, workspaceId: true, repositoryId: true },
  })
  return row && planFromRow(row)
}
