import { randomUUID } from 'node:crypto'
import type { Plan } from '@/lib/engine/plan/plan'
import { circumstances } from '@/lib/engine/testing/make-plan'
import type { Database } from '@/lib/server/database/client'
import { storeDecision } from '@/lib/server/plans/store-decision'

/** Stores a plan that the engine made, in a repository that is never read. */
export async function storePlan(db: Database, workspaceId: string, plan: Plan) {
  const repository = await db.repository.create({
    data: { workspaceId, name: randomUUID(), kind: 'local', location: '/none', branch: 'main' },
  })
  await db.$transaction((tx) =>
    storeDecision(tx, { workspaceId, repositoryId: repository.id }, { plan, events: [], jobs: [] }, circumstances()),
  )
  return { planId: plan.id, repositoryId: repository.id }
}
