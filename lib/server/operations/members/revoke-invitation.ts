import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { withArticle } from '@/lib/engine/roles'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { requireWithinReach } from '@/lib/server/accounts/membership'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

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
