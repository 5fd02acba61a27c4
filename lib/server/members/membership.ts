import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { roleAllows, type Role } from '@/lib/engine/roles'
import { recordChange } from '@/lib/server/accounts/record-change'
import type { Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'

export interface Member extends Person {
  workspaceId: string
  email: string
  role: Role
}

export async function memberOf(tx: Transaction, workspaceId: string, userId: string): Promise<Member> {
  const membership = await tx.membership.findUnique({
    where: { workspaceId_userId: { workspaceId, userId } },
    include: { user: { select: { id: true, name: true, email: true } } },
  })
  if (!membership) refuse('not_found', 'This person is not in the workspace. Reload to see who is.')
  return { ...membership.user, workspaceId, role: membership.role }
}

/** Only admins come this far, so the one role that can be out of reach is the owner's. */
export function requireWithinReach(mine: Role, theirs: Role, what: string): void {
  if (!roleAllows(mine, theirs)) refuse('forbidden', `Only an owner can ${what}. Ask an owner to do it.`)
}

/** Gives a member another role, or with null takes them out. The workspace must be locked. */
export async function setRole(tx: Transaction, member: Member, role: Role | null): Promise<void> {
  const { workspaceId, id: userId } = member
  if (member.role === 'owner' && (await tx.membership.count({ where: { workspaceId, role: 'owner' } })) === 1) {
    refuse('conflict', 'A workspace needs an owner, and this is its only one. Make someone else an owner first.')
  }
  const where = { workspaceId_userId: { workspaceId, userId } }
  await (role ? tx.membership.update({ where, data: { role } }) : tx.membership.delete({ where }))
  if (role === null || role === 'viewer') await enqueue(tx, { name: 'check-absences', leaverId: userId })
}

/** Someone who loses a right must not get it back through a link that they made earlier. */
export async function revokeInvitationsBeyond(tx: Transaction, member: Member, role: Role | null): Promise<void> {
  if (role === 'owner') return
  const { count } = await tx.invitation.deleteMany({
    where: { workspaceId: member.workspaceId, invitedById: member.id, role: role === 'admin' ? 'owner' : undefined },
  })
  if (count === 0) return
  await recordChange(tx, {
    workspaceId: member.workspaceId,
    actor: null,
    type: 'invitation.revoked',
    summary: `revoked ${count === 1 ? 'an invitation' : `${count} invitations`} that ${member.name} can no longer give`,
  })
}

/** Call it when someone has just gained the right to approve. A viewer does not count, having no such right. */
export async function endSelfApprovalAtSecondMember(tx: Transaction, workspaceId: string): Promise<void> {
  if ((await tx.membership.count({ where: { workspaceId, role: { not: 'viewer' } } })) !== 2) return
  const { count } = await tx.workspace.updateMany({
    where: { id: workspaceId, allowSelfApproval: true },
    data: { allowSelfApproval: false },
  })
  if (count === 0) return
  await recordChange(tx, {
    workspaceId,
    actor: null,
    type: 'workspace.self_approval_changed',
    summary: 'turned self-approval off, as a second member joined',
    details: { allowSelfApproval: false },
  })
}
