import type { Transaction } from '@/lib/server/core/database/client'
import { enqueue } from '@/lib/server/core/jobs'
import { webhookBody, type WebhookEvent } from './webhook-body'

export async function queueDelivery(
  tx: Transaction,
  webhook: { id: string; format: string },
  summary: string,
  event: WebhookEvent,
): Promise<void> {
  const { id: deliveryId } = await tx.webhookDelivery.create({
    data: { webhookId: webhook.id, summary, body: webhookBody(webhook.format, event) },
    select: { id: true },
  })
  await enqueue(tx, { name: 'deliver-webhook', deliveryId, attempt: 1 })
}
