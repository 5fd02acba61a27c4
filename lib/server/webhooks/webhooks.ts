import { z } from 'zod'
import { INBOX_KINDS, type InboxKind } from '@/lib/engine/inbox/inbox-item'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { WEBHOOK_FORMATS, type WebhookFormat } from '@/lib/engine/webhooks/webhook-format'
import { recordChange } from '@/lib/server/accounts/record-change'
import { notFound } from '@/lib/server/core/authorize'
import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { parseReceiverUrl, receiverRoute } from '@/lib/server/core/outbound/receiver-address'
import { seal } from '@/lib/server/core/seal'
import { queueDelivery } from './queue-delivery'
import { newSecret, SEALED_FOR } from './signature'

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
        return { id, name, host, format: format as WebhookFormat, kinds: kinds as InboxKind[], isStopped, deliveries }
      }),
    )
  },
})

const webhookFields = {
  /** Blank stands for the URL's host. */
  name: typedText('A name', LIMITS.titleCharacters).trim().default(''),
  url: typedText('A URL', 2_000),
  format: z.enum(WEBHOOK_FORMATS),
  kinds: z.array(z.enum(INBOX_KINDS)).min(1, 'Choose at least one thing to send.').max(INBOX_KINDS.length),
}

/** Refuses a URL that nothing may be posted to. It looks the host up, so call it outside a transaction. */
async function storedReceiver(typed: string): Promise<{ host: string; sealedUrl: string }> {
  const url = parseReceiverUrl(typed)
  await receiverRoute(url, environment().internalHosts)
  return { host: url.host, sealedUrl: seal(url.href, SEALED_FOR) }
}

const MOST_WEBHOOKS = 10

/** Its answer is the only time that the secret is shown. */
export const createWebhook = workspaceOperation({
  name: 'createWebhook',
  role: 'admin',
  input: z.object({ workspace: z.string(), ...webhookFields }),
  workspaceOf: bySlug,
  async run({ caller, workspaceId, transaction }, { name: typedName, url, format, kinds }) {
    const { host, sealedUrl } = await storedReceiver(url)
    const name = typedName || host
    const secret = newSecret()
    return transaction(async (tx) => {
      if ((await tx.webhook.count({ where: { workspaceId } })) >= MOST_WEBHOOKS) {
        refuse('too_large', `A workspace can have at most ${MOST_WEBHOOKS} webhooks. Remove one first.`)
      }
      const sealed = { sealedUrl, sealedSecret: seal(secret, SEALED_FOR) }
      const { id } = await tx.webhook.create({ data: { workspaceId, name, host, format, kinds, ...sealed } })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'webhook.added',
        summary: `added the webhook “${name}”`,
        details: { host, format, kinds },
      })
      return { id, secret }
    })
  },
})

const webhookInput = z.object({ webhookId: idSchema })

async function byWebhook(db: Database, { webhookId }: { webhookId: string }): Promise<string | null> {
  const webhook = await db.webhook.findUnique({ where: { id: webhookId }, select: { workspaceId: true } })
  return webhook?.workspaceId ?? null
}

/** A blank URL keeps the stored one. The secret stays, so the receiver need not change. */
export const changeWebhook = workspaceOperation({
  name: 'changeWebhook',
  role: 'admin',
  input: webhookInput.extend(webhookFields),
  workspaceOf: byWebhook,
  async run({ caller, workspaceId, transaction }, { webhookId: id, name, url, format, kinds }) {
    const receiver = url.trim() === '' ? null : await storedReceiver(url)
    await transaction(async (tx) => {
      const select = { name: true, host: true, format: true, kinds: true }
      const before = (await tx.webhook.findUnique({ where: { id }, select })) ?? notFound()
      const host = receiver?.host ?? before.host
      const after = { name: name || host, host, format, kinds }
      const moved = receiver && { ...receiver, stoppedAt: null, pausedUntil: null }
      await tx.webhook.updateMany({ where: { id }, data: { ...after, ...moved } })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'webhook.changed',
        summary: `changed the webhook “${before.name}”${receiver ? `, with a new URL at ${host}` : ''}`,
        details: { before, after },
      })
    })
  },
})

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
