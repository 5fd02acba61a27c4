import { onTestFinished } from 'vitest'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { CREATOR } from '@/lib/engine/testing/make-plan'
import { makeShop } from '@/lib/grounding/testing/shop'
import type { Database } from '@/lib/server/core/database/client'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { makeTeam } from '@/lib/server/testing/team'

export const NO_SHUTDOWN = new AbortController().signal

/** Stores a plan against a real repository of a new workspace. `row` changes the repository's row. */
export async function storeShopPlan(db: Database, plan: Plan, row = {}) {
  const shop = await makeShop()
  onTestFinished(shop.dispose)
  const team = await makeTeam(db)
  const { workspace } = team
  const headCommit = await shop.head()
  const { id: repositoryId } = await db.repository.create({
    data: {
      workspaceId: workspace.id,
      name: 'shop',
      kind: 'local',
      location: shop.dir,
      branch: 'main',
      status: 'ready',
      headCommit,
      ...row,
    },
  })
  const store = (stored: Plan) => storePlan(db, repositoryId, stored)
  await store(plan)
  return {
    team,
    shop,
    headCommit,
    repositoryId,
    store,
    current: async () => (await loadPlan(db, plan.id)).plan,
    command: (command: CommandInput) =>
      db.$transaction(async (tx) => changePlan(tx, await lockPlan(tx, plan.id), command as never, CREATOR)),
  }
}
