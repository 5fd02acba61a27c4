import { summarize, SUMMARY_VERSION } from '@/lib/engine/plan/summary'
import { storeMergedWork } from '@/lib/server/charts/store-merged-work'
import { storeFootprint } from '@/lib/server/collisions/store-footprint'
import type { Database } from '@/lib/server/core/database/client'
import { storableJson } from '@/lib/server/core/database/storable'
import { announce } from '@/lib/server/live/announce'
import { log } from '@/lib/server/core/log'
import { lockPlan } from '@/lib/server/plans/change-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'
import { summaryColumns } from '@/lib/server/plans/store-state'
import { storePassages } from '@/lib/server/search/store-passages'
import { storeAssignedTasks } from '@/lib/server/tasks/store-assigned-tasks'

/** Other scheduled work waits meanwhile. The next call goes on where this one stopped. */
const WORK_MS = 10_000

function refresh(db: Database, id: string): Promise<void> {
  return db.$transaction(async (tx) => {
    const locked = await lockPlan(tx, id)
    if (!locked) return
    const { policy } = await rulesOf(tx, locked.repositoryId)
    const summary = summarize(locked.plan, policy)
    await tx.$executeRaw`
      UPDATE "Plan" SET summary = ${storableJson(summary)}::jsonb, ${summaryColumns(locked.plan, summary)} WHERE id = ${id}`
    await storePassages(tx, locked.plan)
    await storeMergedWork(tx, locked.repositoryId, locked.plan)
    await storeAssignedTasks(tx, locked.workspaceId, locked.plan)
    await tx.planFile.deleteMany({ where: { planId: id } })
    await storeFootprint(tx, locked.repositoryId, locked.plan)
  })
}

/** Gives the plans that an earlier release stored today's summary, passages, merged work and footprint, the last changed first. */
export async function refreshListings(db: Database): Promise<void> {
  const deadline = Date.now() + WORK_MS
  const outdated = await db.$queryRaw<{ id: string; workspaceId: string }[]>`
    SELECT id, "workspaceId" FROM "Plan" WHERE coalesce((summary ->> 'version')::int, 0) < ${SUMMARY_VERSION}
    ORDER BY "updatedAt" DESC`
  const changed = new Set<string>()
  for (const { id, workspaceId } of outdated) {
    if (Date.now() > deadline) break
    try {
      await refresh(db, id)
      changed.add(workspaceId)
    } catch (err) {
      log.warn({ err, planId: id }, 'A plan could not be prepared for search. It will be tried again.')
    }
  }
  for (const workspaceId of changed) await announce(db, { topic: 'workspace', workspaceId })
}
