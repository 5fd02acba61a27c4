import { isOpen } from '@/lib/engine/hosts/pull-request'
import type { Person } from '@/lib/engine/plan/person'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import type { Transaction } from '@/lib/server/core/database/client'
import { requestHostSync } from '@/lib/server/hosts/request-host-sync'
import { announce } from '@/lib/server/live/announce'
import type { LockedPlan } from './change-plan'

export async function removePlan(
  tx: Transaction,
  { plan, workspaceId, repositoryId }: LockedPlan,
  actor: Person,
): Promise<void> {
  await tx.plan.deleteMany({ where: { id: plan.id } })
  await recordAuditEvent(tx, {
    workspaceId,
    actor,
    type: 'plan.deleted',
    summary: `deleted the plan “${plan.title}”`,
    plan: { id: plan.id, key: plan.key, revision: plan.revision + 1 },
  })
  // Its pull requests must not keep a status that says it is approved.
  if (plan.pullRequests?.some(isOpen)) await requestHostSync(tx, repositoryId)
  await announce(tx, { topic: 'plan', workspaceId, planKey: plan.key })
}
