import type { Plan } from '@/lib/engine/plan/plan'
import { commandContext } from '@/lib/engine/testing/make-plan'
import type { Database } from '@/lib/server/core/database/client'
import { storeDecision } from '@/lib/server/plans/store-decision'

export async function storePlan(db: Database, repositoryId: string, plan: Plan) {
  const { workspaceId } = await db.repository.findUniqueOrThrow({ where: { id: repositoryId } })
  await storeDecision(db, { workspaceId, repositoryId }, { plan, events: [], jobs: [] }, commandContext())
}
