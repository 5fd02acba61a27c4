import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

export const replaceWebhookSecret = workspaceOperation({
  name: 'replaceWebhookSecret',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: (call, { repositoryId }) =>
    changeRepository(call, repositoryId, async (tx, { name }) => {
      await tx.repository.update({
        where: { id: repositoryId },
        data: { webhookVersion: { increment: 1 }, webhookSeenAt: null },
      })
      return { type: 'repository.webhook-secret-replaced', summary: `replaced the webhook secret of ${name}` }
    }),
})
