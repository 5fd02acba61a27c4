import { z } from 'zod'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { requireProvider } from '@/lib/server/model/stored-provider'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const testModelProvider = workspaceOperation({
  name: 'testModelProvider',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: ({ workspaceId, transaction }) =>
    transaction(async (tx) => {
      const { version } = await requireProvider(tx, workspaceId)
      await tx.modelProvider.update({ where: { workspaceId }, data: { testStatus: 'running', testFailure: null } })
      await enqueue(tx, { name: 'test-model', workspaceId, version })
    }),
})
