import { z } from 'zod'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** Calls under way stop with it. What people have accepted stays. */
export const removeModelProvider = workspaceOperation({
  name: 'removeModelProvider',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: ({ caller, workspaceId, transaction }) =>
    transaction(async (tx) => {
      const { count } = await tx.modelProvider.deleteMany({ where: { workspaceId } })
      if (count === 0) return
      await tx.modelRequest.deleteMany({ where: { plan: { workspaceId } } })
      const summary = 'removed the model provider'
      await recordChange(tx, { workspaceId, actor: caller, type: 'provider.removed', summary })
    }),
})
