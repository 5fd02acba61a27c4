import type { ApprovalRules } from '@/lib/engine/gates/approval'
import type { Transaction } from '@/lib/server/core/database/client'

export async function approvalRulesOf(db: Transaction, workspaceId: string): Promise<ApprovalRules> {
  const { allowSelfApproval, memberships } = await db.workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    select: { allowSelfApproval: true, memberships: { where: { role: { not: 'viewer' } }, select: { userId: true } } },
  })
  return { allowSelfApproval, approverIds: memberships.map(({ userId }) => userId) }
}
