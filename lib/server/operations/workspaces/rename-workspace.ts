import { z } from 'zod'
import { workspaceNameField } from '@/lib/server/accounts/fields'
import { withWorkspaceLocked } from '@/lib/server/accounts/lock-workspace'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** The slug stays, so that links to the workspace keep working. */
export const renameWorkspace = workspaceOperation({
  name: 'renameWorkspace',
  role: 'admin',
  input: z.object({ workspace: z.string(), name: workspaceNameField }),
  workspaceOf: bySlug,
  run: (call, { name }) =>
    withWorkspaceLocked(call, 'admin', async (tx) => {
      const where = { id: call.workspaceId }
      const before = await tx.workspace.findUniqueOrThrow({ where })
      if (before.name === name) return
      await tx.workspace.update({ where, data: { name } })
      await recordChange(tx, {
        workspaceId: call.workspaceId,
        actor: call.caller,
        type: 'workspace.renamed',
        summary: `renamed the workspace to “${name}”`,
        details: { from: before.name, to: name },
      })
    }),
})
