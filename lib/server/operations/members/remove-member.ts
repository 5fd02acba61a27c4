import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { endSessions } from '@/lib/server/accounts/end-access'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { memberOf, requireWithinReach, revokeInvitationsBeyond, setRole } from '@/lib/server/accounts/membership'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const removeMember = workspaceOperation({
  name: 'removeMember',
  role: 'admin',
  input: z.object({ workspace: z.string(), userId: idSchema }),
  workspaceOf: bySlug,
  run: (call, { userId }) =>
    withWorkspaceLocked(call, 'admin', async (tx, myRole) => {
      const member = await memberOf(tx, call.workspaceId, userId)
      requireWithinReach(myRole, member.role, 'remove an owner')
      await setRole(tx, member, null)
      await endSessions(tx, userId)
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'member.removed',
        summary: `removed ${member.name}`,
        details: { email: member.email, role: member.role },
      })
      await revokeInvitationsBeyond(tx, member, null)
    }),
})
