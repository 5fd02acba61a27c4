import { z } from 'zod'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const setSelfApproval = workspaceOperation({
  name: 'setSelfApproval',
  role: 'admin',
  input: z.object({ workspace: z.string(), allow: z.boolean() }),
  workspaceOf: bySlug,
  run: (call, { allow }) =>
    withWorkspaceLocked(call, 'admin', async (tx) => {
      const { count } = await tx.workspace.updateMany({
        where: { id: call.workspaceId, allowSelfApproval: !allow },
        data: { allowSelfApproval: allow },
      })
      if (count === 0) return
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'workspace.self_approval_changed',
        summary: `turned self-approval ${allow ? 'on' : 'off'}`,
        details: { allowSelfApproval: allow },
      })
    }),
})
