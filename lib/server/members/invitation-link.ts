import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { withArticle, type Role } from '@/lib/engine/roles'
import { hashToken } from '@/lib/server/accounts/link-token'
import { recordChange } from '@/lib/server/accounts/record-change'
import type { Transaction } from '@/lib/server/core/database/client'
import { lockWorkspace } from '@/lib/server/workspaces/lock-workspace'
import { endSelfApprovalAtSecondMember } from './membership'
import { isNameTaken, lockNames, rename } from './names'

interface OpenInvitation {
  id: string
  role: Role
  email: string | null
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
export async function admit(tx: Transaction, invitation: OpenInvitation, { id: userId }: Person): Promise<void> {
  const { id, role, invitedBy } = invitation
  const workspaceId = invitation.workspace.id
  await lockWorkspace(tx, workspaceId)
  if (await tx.membership.count({ where: { workspaceId, userId } })) return
  const { email, ...account } = await lockNames(tx, userId)
  if (invitation.email !== null && invitation.email !== email) {
    refuse('forbidden', `This invitation is for ${invitation.email}. Sign in with that address, or ask for your own.`)
  }
  if ((await tx.invitation.deleteMany({ where: { id } })).count === 0) refuseUsed()
  // A spare link would let them back in after a removal.
  await tx.invitation.deleteMany({ where: { workspaceId, email } })
  const isNamesake = await isNameTaken(tx, account, [workspaceId])
  const person = isNamesake ? await rename(tx, account, `${account.name} (${email})`) : account
  await tx.membership.create({ data: { workspaceId, userId, role } })
  await recordChange(tx, {
    workspaceId,
    actor: person,
    type: 'member.joined',
    summary: `joined as ${withArticle(role)}, invited by ${invitedBy.name}`,
    details: { email, role, invitationId: id },
  })
  if (role !== 'viewer') await endSelfApprovalAtSecondMember(tx, workspaceId)
}
