import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { withArticle } from '@/lib/engine/roles'
import { emailField, roleField } from '@/lib/server/accounts/fields'
import { hashToken, newToken } from '@/lib/server/accounts/link-token'
import { recordChange } from '@/lib/server/accounts/record-change'
import { linkTo } from '@/lib/server/accounts/setup-link'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { withWorkspaceLocked } from '@/lib/server/workspaces/lock-workspace'
import { requireWithinReach } from './membership'

const DAY = 24 * 60 * 60 * 1000
const DAYS_RULE = 'An invitation lasts from 1 to 30 days. Choose a number in that range.'

/** Its link is given this once. */
export const createInvitation = workspaceOperation({
  name: 'createInvitation',
  role: 'admin',
  input: z.object({
    workspace: z.string(),
    email: emailField,
    role: roleField,
    days: z.int(DAYS_RULE).min(1, DAYS_RULE).max(30, DAYS_RULE).default(7),
  }),
  workspaceOf: bySlug,
  run: (call, { email, role, days }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      requireWithinReach(myRole, role, 'invite an owner')
      const { workspaceId, caller } = call
      if (await tx.membership.count({ where: { workspaceId, user: { email } } })) {
        refuse('conflict', `${email} is in this workspace already. Change their role below instead.`)
      }
      const token = newToken()
      const expiresAt = new Date(Date.now() + days * DAY)
      const { id } = await tx.invitation.create({
        data: { workspaceId, email, role, expiresAt, tokenHash: hashToken(token), invitedById: caller.id },
      })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'invitation.created',
        summary: `invited ${email} as ${withArticle(role)}`,
        details: { email, role, expiresAt: expiresAt.toISOString(), invitationId: id },
      })
      return { id, link: linkTo(`/invite/${token}`) }
    }),
})

export const listInvitations = workspaceOperation({
  name: 'listInvitations',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const invitations = await db.invitation.findMany({
      where: { workspaceId, expiresAt: { gt: new Date() } },
      orderBy: { createdAt: 'desc' },
      include: { invitedBy: { select: { name: true } } },
    })
    return invitations.map(({ id, role, email, note, invitedBy, expiresAt }) => ({
      id,
      role,
      invitee: email ?? `${note} (any address)`.trim(),
      invitedBy: invitedBy.name,
      expiresAt: expiresAt.toISOString(),
    }))
  },
})

export const revokeInvitation = workspaceOperation({
  name: 'revokeInvitation',
  role: 'admin',
  input: z.object({ workspace: z.string(), invitationId: idSchema }),
  workspaceOf: bySlug,
  run: (call, { invitationId }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const where = { id: invitationId, workspaceId: call.workspaceId }
      const { role, email, note } =
        (await tx.invitation.findUnique({ where })) ??
        refuse(
          'not_found',
          'This invitation was already used or revoked. If someone joined by it, remove them instead.',
        )
      requireWithinReach(myRole, role, 'revoke an owner’s invitation')
      await tx.invitation.delete({ where })
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'invitation.revoked',
        summary: `revoked the invitation for ${email ?? (note || withArticle(role))}`,
        details: { role, invitationId },
      })
    }),
})
