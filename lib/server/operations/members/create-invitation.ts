import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { withArticle } from '@/lib/engine/roles'
import { emailField, roleField } from '@/lib/server/accounts/fields'
import { hashToken, newToken } from '@/lib/server/accounts/link-token'
import { linkTo } from '@/lib/server/accounts/setup-link'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { requireWithinReach } from '@/lib/server/accounts/membership'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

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
