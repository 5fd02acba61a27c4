import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { roleAllows } from '@/lib/engine/roles'
import { recordChange } from '@/lib/server/accounts/record-change'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** Its owner may revoke a token, and so may any admin. */
export const revokeToken = workspaceOperation({
  name: 'revokeToken',
  role: 'viewer',
  input: z.object({ workspace: z.string(), tokenId: idSchema }),
  workspaceOf: bySlug,
  run: ({ caller, workspaceId, role, transaction }, { tokenId }) =>
    transaction(async (tx) => {
      const where = { id: tokenId, workspaceId, userId: roleAllows(role, 'admin') ? undefined : caller.id }
      const token = await tx.apiToken.findFirst({ where, include: { membership: { select: { user: true } } } })
      if (!token || (await tx.apiToken.deleteMany({ where })).count === 0) notFound()
      const whose = token.userId === caller.id ? 'the' : `${token.membership.user.name}’s`
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'token.revoked',
        summary: `revoked ${whose} token “${token.name}”`,
        details: { tokenId },
      })
    }),
})
