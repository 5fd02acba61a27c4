import { createHmac } from 'node:crypto'
import { idSchema } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import type { Database } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import { isSameSecret } from '@/lib/server/core/same-secret'
import { requestSync } from './request-sync'
import { derivedKey } from '@/lib/server/core/seal'

/** The most that GitHub sends. */
const MOST_MEGABYTES = 25

export function webhookOf({ id, webhookVersion }: Pick<Repository, 'id' | 'webhookVersion'>): {
  url: string
  secret: string
} {
  return {
    url: `${environment().publicUrl}/api/webhooks/repositories/${id}`,
    secret: derivedKey(`webhook:${id}:${webhookVersion}`).toString('hex'),
  }
}

/** The body is hashed as it arrives, and never held or parsed: a push only says that it is time to fetch. */
async function signatureOf(request: Request, secret: string): Promise<string> {
  const hmac = createHmac('sha256', secret)
  const reader = request.body?.getReader()
  let size = 0
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    size += part.value.length
    if (size > MOST_MEGABYTES * 1024 * 1024) {
      await reader?.cancel()
      refuse('too_large', `A webhook’s body can be at most ${MOST_MEGABYTES} MB. The next fetch will find this push.`)
    }
    hmac.update(part.value)
  }
  return hmac.digest('hex')
}

async function isGenuine(request: Request, secret: string): Promise<boolean> {
  const { headers } = request
  const token = headers.get('x-gitlab-token')
  if (token !== null) return isSameSecret(token, secret)
  const signature =
    headers.get('x-hub-signature-256') ?? headers.get('x-gitea-signature') ?? headers.get('x-hub-signature')
  return signature !== null && isSameSecret(signature.replace(/^sha256=/, ''), await signatureOf(request, secret))
}

/** Gitea sends GitHub's header too. */
function isAboutPullRequest({ headers }: Request): boolean {
  return /^(?:pull_request|merge request)/i.test(headers.get('x-github-event') ?? headers.get('x-gitlab-event') ?? '')
}

/** Queues a fetch for a host that knows the repository's secret. An unknown id is answered like a wrong secret. */
export async function receiveWebhook(db: Database, id: string, request: Request): Promise<void> {
  const repository = idSchema.safeParse(id).success ? await db.repository.findUnique({ where: { id } }) : null
  const { secret } = webhookOf(repository ?? { id: 'unknown', webhookVersion: 0 })
  if (!(await isGenuine(request, secret)) || !repository) {
    refuse(
      'unauthenticated',
      'The signature does not match. Copy the URL and the secret from the repository’s settings.',
    )
  }
  await db.$transaction(async (tx) => {
    await tx.repository.updateMany({ where: { id }, data: { webhookSeenAt: new Date() } })
    if (isAboutPullRequest(request))
      await tx.codeHost.updateMany({ where: { repositoryId: id }, data: { heardAt: new Date() } })
    await requestSync(tx, id)
  })
}
