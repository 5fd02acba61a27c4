import type { ApprovalRules } from '@/lib/engine/gates/approval'
import type { Person } from '@/lib/engine/plan/person'
import type { Transaction } from '@/lib/server/core/database/client'

export async function approvalRulesOf(
  db: Transaction,
  workspaceId: string,
): Promise<ApprovalRules & { approvers: Person[] }> {
  const { allowSelfApproval, memberships } = await db.workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    select: {
      allowSelfApproval: true,
      memberships: {
        where: { role: { not: 'viewer' } },
        orderBy: { createdAt: 'asc' },
        select: { user: { select: { id: true, name: true } } },
      },
    },
  })
  const approvers = memberships.map(({ user }) => user)
  return { allowSelfApproval, approvers, approverIds: approvers.map(({ id }) => id) }
}
