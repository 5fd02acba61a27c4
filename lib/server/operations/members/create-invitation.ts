import { z } from 'zod'
import { typedText } from '@/lib/engine/limits'
import { withArticle } from '@/lib/engine/roles'
import { oneLine, roleField } from '@/lib/server/accounts/fields'
import { hashToken, newToken } from '@/lib/server/accounts/link-token'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { requireWithinReach } from '@/lib/server/accounts/membership'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

const DAY = 24 * 60 * 60 * 1000
const DAYS_RULE = 'An invitation lasts from 1 to 30 days. Choose a number in that range.'

/** Its path is given this once. The browser puts its own origin in front, which is known to reach this server. */
export const createInvitation = workspaceOperation({
  name: 'createInvitation',
  role: 'admin',
  input: z.object({
    workspace: z.string(),
    role: roleField,
    days: z.int(DAYS_RULE).min(1, DAYS_RULE).max(30, DAYS_RULE).default(7),
    note: typedText('A note', 100).transform(oneLine).default(''),
  }),
  workspaceOf: bySlug,
  run: (call, { role, days, note }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      requireWithinReach(myRole, role, 'invite an owner')
      const { workspaceId, caller } = call
      const token = newToken()
      const expiresAt = new Date(Date.now() + days * DAY)
      const { id } = await tx.invitation.create({
        data: { workspaceId, role, note, expiresAt, tokenHash: hashToken(token), invitedById: caller.id },
      })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'invitation.created',
        summary: `invited ${note ? `${note} as ` : ''}${withArticle(role)}`,
        details: { role, expiresAt: expiresAt.toISOString(), invitationId: id },
      })
      return { id, path: `/invite/${token}` }
    }),
})
