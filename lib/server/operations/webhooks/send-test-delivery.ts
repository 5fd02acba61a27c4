import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byWebhook, webhookInput } from '@/lib/server/webhooks/by-webhook'
import { queueDelivery } from '@/lib/server/webhooks/queue-delivery'

export const sendTestDelivery = workspaceOperation({
  name: 'sendTestDelivery',
  role: 'admin',
  input: webhookInput,
  workspaceOf: byWebhook,
  run: ({ caller: { id, name }, transaction }, { webhookId }) =>
    transaction(async (tx) => {
      const webhook = (await tx.webhook.findUnique({ where: { id: webhookId } })) ?? notFound()
      await queueDelivery(tx, webhook, 'Test', { type: 'webhook.test', data: { by: { id, name } } })
    }),
})
