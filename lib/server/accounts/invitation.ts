import type { Person } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { withArticle, type Role } from '@/lib/engine/roles'
import type { Transaction } from '@/lib/server/database/client'
import { hashToken } from './link-token'
import { lockWorkspace } from './lock-workspace'
import { endSelfApprovalAtSecondMember, memberOf } from './membership'
import { recordChange } from './record-change'

interface OpenInvitation {
  id: string
  role: Role
  workspace: { id: string; slug: string; name: string }
  invitedBy: Person
}

function refuseUsed(): never {
  refuse('not_found', 'This link was already used, was revoked, or is incomplete. Ask whoever sent it for a new one.')
}

export async function openInvitation(db: Transaction, token: string): Promise<OpenInvitation> {
  const invitation = await db.invitation.findUnique({
    where: { tokenHash: hashToken(token) },
    include: {
      workspace: { select: { id: true, slug: true, name: true } },
      invitedBy: { select: { id: true, name: true } },
    },
  })
  if (!invitation) refuseUsed()
  if (invitation.expiresAt <= new Date()) {
    refuse('not_found', 'This link has expired. Ask whoever sent it for a new one.')
  }
  return invitation
}

/** Uses the invitation up and lets the person in. One who is in already keeps their role, and the link stays good. */
export async function admit(tx: Transaction, invitation: OpenInvitation, person: Person): Promise<void> {
  const { id, role, invitedBy } = invitation
  const workspaceId = invitation.workspace.id
  await lockWorkspace(tx, workspaceId)
  const joined = await tx.membership.createMany({
    data: { workspaceId, userId: person.id, role },
    skipDuplicates: true,
  })
  if (joined.count === 0) return
  if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) refuseUsed()
  const { email } = await memberOf(tx, workspaceId, person.id)
  await recordChange(tx, {
    workspaceId,
    actor: person,
    type: 'member.joined',
    summary: `joined as ${withArticle(role)}, invited by ${invitedBy.name}`,
    details: { email, role, invitationId: id },
  })
  if (role !== 'viewer') await endSelfApprovalAtSecondMember(tx, workspaceId)
}
