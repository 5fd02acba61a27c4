import { z } from 'zod'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { memberOf, revokeInvitationsBeyond, setRole } from '@/lib/server/accounts/membership'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const leaveWorkspace = workspaceOperation({
  name: 'leaveWorkspace',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: (call) =>
    withWorkspaceLocked(call, 'viewer', async (tx) => {
      const me = await memberOf(tx, call.workspaceId, call.caller.id)
      await setRole(tx, me, null)
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'member.left',
        summary: 'left the workspace',
        details: { email: me.email, role: me.role },
      })
      await revokeInvitationsBeyond(tx, me, null)
    }),
})
