import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { memberOf, requireWithinReach } from '@/lib/server/accounts/membership'
import { newResetLink } from '@/lib/server/accounts/new-reset-link'
import { lockAccount } from '@/lib/server/accounts/password'
import { recordChange } from '@/lib/server/accounts/record-change'
import { whyOutOfReach } from '@/lib/server/accounts/reset-link'
import { linkTo } from '@/lib/server/accounts/setup-link'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** Its link is given this once. It replaces any link that an admin made for this person before. */
export const createResetLink = workspaceOperation({
  name: 'createResetLink',
  role: 'admin',
  input: z.object({ workspace: z.string(), userId: idSchema }),
  workspaceOf: bySlug,
  run: (call, { userId }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const { workspaceId, caller } = call
      const member = await memberOf(tx, workspaceId, userId)
      requireWithinReach(myRole, member.role, 'reset an owner’s password')
      const objection = await whyOutOfReach(tx, caller.id, member)
      if (objection) refuse('forbidden', objection)
      const { path, tokenHash, expiresAt } = newResetLink('admin')
      await lockAccount(tx, userId)
      await tx.resetLink.deleteMany({ where: { userId, source: 'admin' } })
      await tx.resetLink.create({ data: { tokenHash, expiresAt, userId, source: 'admin', madeById: caller.id } })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'member.reset_link_created',
        summary: `made a link that resets the password of ${member.name}`,
        details: { email: member.email, expiresAt: expiresAt.toISOString() },
      })
      return { link: linkTo(path) }
    }),
})
