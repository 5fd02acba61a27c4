import type { EarlierPlan } from '@/lib/grounding/check'
import type { Database } from '@/lib/server/core/database/client'

const LATEST_PLANS = 500
const PROBLEM_CHARACTERS = 1_000

/** The plans that the same workspace began before this one, newest first. */
export function earlierPlans(db: Database, planId: string): Promise<EarlierPlan[]> {
  return db.$queryRaw`
    SELECT other.key, other.title, left(coalesce(other.state #>> '{scope,problem}', ''), ${PROBLEM_CHARACTERS}) AS problem
    FROM "Plan" this JOIN "Plan" other USING ("workspaceId")
    WHERE this.id = ${planId} AND (other."createdAt", other.key) < (this."createdAt", this.key)
    ORDER BY other."createdAt" DESC
    LIMIT ${LATEST_PLANS}`
}
