import { planKey } from '@/lib/engine/plan/start-plan'
import type { Transaction } from '@/lib/server/database/client'

/** One above the day's highest on the board or in the repository. The counter's row makes concurrent callers take turns. */
export async function nextPlanKey(
  tx: Transaction,
  workspaceId: string,
  day: string,
  highestInRepository: number,
): Promise<string> {
  const [counter] = await tx.$queryRaw<[{ last: number }]>`
    INSERT INTO "PlanCounter" ("workspaceId", day, last) VALUES (${workspaceId}, ${day}, ${highestInRepository + 1})
    ON CONFLICT ("workspaceId", day) DO UPDATE SET last = GREATEST("PlanCounter".last + 1, EXCLUDED.last)
    RETURNING last`
  return planKey(day, counter.last)
}
