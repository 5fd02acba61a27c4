import { recordChange } from '@/lib/server/accounts/record-change'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byWebhook, webhookInput } from '@/lib/server/webhooks/by-webhook'

export const removeWebhook = workspaceOperation({
  name: 'removeWebhook',
  role: 'admin',
  input: webhookInput,
  workspaceOf: byWebhook,
  run: ({ caller, workspaceId, transaction }, { webhookId }) =>
    transaction(async (tx) => {
      const { name, host } = (await tx.webhook.findUnique({ where: { id: webhookId } })) ?? notFound()
      await tx.webhook.deleteMany({ where: { id: webhookId } })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'webhook.removed',
        summary: `removed the webhook “${name}”`,
        details: { host },
      })
    }),
})
