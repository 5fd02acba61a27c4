import type { Database, Transaction } from '@/lib/server/core/database/client'
import type { Webhook } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import { enqueue, type JobNamed } from '@/lib/server/core/jobs'
import { unseal } from '@/lib/server/core/seal'
import { postToReceiver, type Attempt } from '@/lib/server/webhooks/post-to-receiver'
import { SEALED_FOR, signedHeaders } from '@/lib/server/webhooks/signature'

const HOUR = 60 * 60
/** The wait after each failed attempt but the last. Standard Webhooks asks for several days in all. */
const RETRY_SECONDS = [5, 60, 10 * 60, HOUR, 6 * HOUR, 24 * HOUR, 24 * HOUR]
/** Each wait is longer by up to this share, so that deliveries that failed together do not return together. */
const JITTER = 0.1
/** Standard Webhooks asks for 15 to 30 seconds. */
const TIME_LIMIT_MS = 20_000

async function send(webhook: Webhook, id: string, body: string): Promise<Attempt> {
  const [url, secret] = [unseal(webhook.sealedUrl, SEALED_FOR), unseal(webhook.sealedSecret, SEALED_FOR)]
  if (url === null || secret === null) {
    return { delivered: false, outcome: 'The server’s secret has changed. Remove this webhook and add it again.' }
  }
  const headers = signedHeaders(secret, id, body, new Date())
  const { internalHosts } = environment()
  return postToReceiver({ url: new URL(url), headers, body, internalHosts, timeLimitMs: TIME_LIMIT_MS })
}

function retryTime(attempt: number, { delivered, isGone, notBefore }: Attempt): Date | null {
  const pause = delivered || isGone ? undefined : RETRY_SECONDS[attempt - 1]
  if (pause === undefined) return null
  return new Date(Math.max(Date.now() + pause * 1000 * (1 + JITTER * Math.random()), notBefore?.getTime() ?? 0))
}

/** What a receiver asks holds for all of its deliveries, unless the webhook has had a new URL since. */
async function heedReceiver(
  tx: Transaction,
  webhook: Webhook,
  { delivered, isGone, notBefore }: Attempt,
): Promise<void> {
  const where = { id: webhook.id, sealedUrl: webhook.sealedUrl }
  if (notBefore) await tx.webhook.updateMany({ where, data: { pausedUntil: notBefore } })
  if (delivered && webhook.stoppedAt) await tx.webhook.updateMany({ where, data: { stoppedAt: null } })
  if (isGone) await tx.webhook.updateMany({ where, data: { stoppedAt: new Date() } })
}

export async function deliverWebhook(db: Database, job: JobNamed<'deliver-webhook'>): Promise<void> {
  const due = { id: job.deliveryId, status: 'pending', attempts: job.attempt - 1 }
  const delivery = await db.webhookDelivery.findFirst({ where: due, include: { webhook: true } })
  if (!delivery) return
  const { webhook } = delivery
  const { stoppedAt, pausedUntil } = webhook
  if (stoppedAt && delivery.createdAt <= stoppedAt) {
    const outcome = 'Not sent, since the receiver wants nothing more.'
    await db.webhookDelivery.updateMany({ where: due, data: { status: 'failed', outcome, retryAt: null } })
    return
  }
  if (pausedUntil && pausedUntil > new Date()) {
    return db.$transaction(async (tx) => {
      await tx.webhookDelivery.updateMany({ where: due, data: { retryAt: pausedUntil } })
      await enqueue(tx, job, pausedUntil)
    })
  }

  const attempt = await send(webhook, delivery.id, delivery.body)
  const retryAt = retryTime(job.attempt, attempt)
  const ending = attempt.delivered ? 'delivered' : 'failed'
  await db.$transaction(async (tx) => {
    await heedReceiver(tx, webhook, attempt)
    const { count } = await tx.webhookDelivery.updateMany({
      where: due,
      data: { status: retryAt ? 'pending' : ending, attempts: job.attempt, outcome: attempt.outcome, retryAt },
    })
    if (count > 0 && retryAt) await enqueue(tx, { ...job, attempt: job.attempt + 1 }, retryAt)
  })
}
