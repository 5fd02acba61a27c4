import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { withArticle } from '@/lib/engine/roles'
import { roleField } from '@/lib/server/accounts/fields'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import {
  endSelfApprovalAtSecondMember,
  memberOf,
  requireWithinReach,
  revokeInvitationsBeyond,
  setRole,
} from '@/lib/server/accounts/membership'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const changeRole = workspaceOperation({
  name: 'changeRole',
  role: 'admin',
  input: z.object({ workspace: z.string(), userId: idSchema, role: roleField }),
  workspaceOf: bySlug,
  run: (call, { userId, role }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const member = await memberOf(tx, call.workspaceId, userId)
      requireWithinReach(myRole, member.role, 'change an owner’s role')
      requireWithinReach(myRole, role, 'make someone an owner')
      if (member.role === role) return
      await setRole(tx, member, role)
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'member.role_changed',
        summary: `made ${member.name} ${withArticle(role)}`,
        details: { email: member.email, from: member.role, to: role },
      })
      await revokeInvitationsBeyond(tx, member, role)
      if (member.role === 'viewer') await endSelfApprovalAtSecondMember(tx, call.workspaceId)
    }),
})
