import type { Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'

/** The open plans of a repository that have files there, or may have. */
export async function trackedPlanIds(db: Transaction, repositoryId: string): Promise<string[]> {
  const where = { plan: { repositoryId, status: 'open' } }
  return (await db.planTracking.findMany({ where, select: { planId: true } })).map(({ planId }) => planId)
}

export async function requestPlanSync(tx: Transaction, repositoryId: string): Promise<void> {
  if ((await trackedPlanIds(tx, repositoryId)).length > 0) await enqueue(tx, { name: 'read-back', repositoryId })
}
