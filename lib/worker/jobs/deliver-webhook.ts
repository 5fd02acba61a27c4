import type { Database } from '@/lib/server/database/client'
import type { Webhook } from '@/lib/server/database/generated/client'
import { environment } from '@/lib/server/environment'
import { enqueue, type JobNamed } from '@/lib/server/jobs/enqueue'
import { unseal } from '@/lib/server/repositories/seal'
import { postToReceiver, type Attempt } from '@/lib/server/webhooks/post-to-receiver'
import { SEALED_FOR, signedHeaders } from '@/lib/server/webhooks/signature'

/** The wait after each failed attempt but the last. */
const RETRY_SECONDS = [5, 60, 10 * 60, 60 * 60, 6 * 60 * 60]
const TIME_LIMIT_MS = 5_000

async function send(webhook: Webhook, id: string, body: string): Promise<Attempt> {
  const [url, secret] = [unseal(webhook.sealedUrl, SEALED_FOR), unseal(webhook.sealedSecret, SEALED_FOR)]
  if (url === null || secret === null) {
    return { delivered: false, outcome: 'The server’s secret has changed. Remove this webhook and add it again.' }
  }
  const headers = signedHeaders(secret, id, body, new Date())
  const { internalHosts } = environment()
  return postToReceiver({ url: new URL(url), headers, body, internalHosts, timeLimitMs: TIME_LIMIT_MS })
}

export async function deliverWebhook(db: Database, job: JobNamed<'deliver-webhook'>): Promise<void> {
  const due = { id: job.deliveryId, status: 'pending', attempts: job.attempt - 1 }
  const delivery = await db.webhookDelivery.findFirst({ where: due, include: { webhook: true } })
  if (!delivery) return
  const { delivered, outcome } = await send(delivery.webhook, delivery.id, delivery.body)
  const pause = delivered ? undefined : RETRY_SECONDS[job.attempt - 1]
  const retryAt = pause === undefined ? null : new Date(Date.now() + pause * 1000)
  const ending = delivered ? 'delivered' : 'failed'
  await db.$transaction(async (tx) => {
    const { count } = await tx.webhookDelivery.updateMany({
      where: due,
      data: { status: retryAt ? 'pending' : ending, attempts: job.attempt, outcome, retryAt },
    })
    if (count > 0 && retryAt) await enqueue(tx, { ...job, attempt: job.attempt + 1 }, retryAt)
  })
}
