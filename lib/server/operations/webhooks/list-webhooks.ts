import { z } from 'zod'
import type { WaitKind } from '@/lib/engine/inbox/wait'
import type { WebhookFormat } from '@/lib/engine/webhooks/webhook-format'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

const LISTED_DELIVERIES = 10

export const listWebhooks = workspaceOperation({
  name: 'listWebhooks',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const webhooks = await db.webhook.findMany({ where: { workspaceId }, orderBy: { createdAt: 'asc' } })
    return Promise.all(
      webhooks.map(async ({ id, name, host, format, kinds, stoppedAt }) => {
        const recent = await db.webhookDelivery.findMany({
          where: { webhookId: id },
          orderBy: { createdAt: 'desc' },
          take: LISTED_DELIVERIES,
          omit: { body: true, webhookId: true },
        })
        const deliveries = recent.map(({ createdAt, retryAt, ...delivery }) => ({
          ...delivery,
          at: createdAt.toISOString(),
          retryAt: retryAt?.toISOString() ?? null,
        }))
        const isStopped = stoppedAt !== null
        return { id, name, host, format: format as WebhookFormat, kinds: kinds as WaitKind[], isStopped, deliveries }
      }),
    )
  },
})
