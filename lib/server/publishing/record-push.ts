import type { Plan } from '@/lib/engine/plan/plan'
import type { Transaction } from '@/lib/server/core/database/client'
import { changePlan, type LockedPlan } from '@/lib/server/plans/change-plan'
import { storeTracking, type PendingPush } from './tracking'

/** Records that a push has landed, and returns the plan after it. */
export async function recordPush(tx: Transaction, locked: LockedPlan, push: PendingPush): Promise<Plan> {
  const planId = locked.plan.id
  const { report, files, gatePassed, hashes } = push
  await storeTracking(tx, planId, { files, sharedDigest: push.sharedDigest, readAt: '', pending: null })
  await tx.publishedFile.createMany({
    data: hashes.map((file) => ({ ...file, planId, commit: report.commit, gatePassed })),
    skipDuplicates: true,
  })
  return changePlan(tx, locked, report, null)
}
