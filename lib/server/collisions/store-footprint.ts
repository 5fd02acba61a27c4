import { footprintOf } from '@/lib/engine/collisions/footprint'
import { reachOf } from '@/lib/engine/collisions/reach'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Transaction } from '@/lib/server/core/database/client'

/** Writes only what differs, which for most commands is nothing. True if anything did. */
export async function storeFootprint(tx: Transaction, repositoryId: string, plan: Plan): Promise<boolean> {
  const { id: planId, targetBranch: branch = null } = plan
  const wanted = footprintOf(plan)
  const rows = await tx.planFile.findMany({ where: { planId }, select: { path: true, changes: true, branch: true } })
  const stored = new Map(rows.filter((row) => row.branch === branch).map(({ path, changes }) => [path, changes]))
  const gone = rows
    .filter(({ path, changes }) => !stored.has(path) || wanted.get(path) !== changes)
    .map(({ path }) => path)
  const added = [...wanted].filter(([path, changes]) => stored.get(path) !== changes)
  if (gone.length > 0) await tx.$executeRaw`DELETE FROM "PlanFile" WHERE "planId" = ${planId} AND path = ANY(${gone})`
  if (added.length > 0) {
    await tx.planFile.createMany({
      data: added.map(([path, changes]) => ({
        planId,
        repositoryId,
        branch,
        path,
        changes,
        ...(changes && reachOf(path)),
      })),
    })
  }
  return gone.length + added.length > 0
}
