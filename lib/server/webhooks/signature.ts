import { createHmac, randomBytes } from 'node:crypto'

const PREFIX = 'whsec_'

/** What a webhook's URL and secret are sealed for. */
export const SEALED_FOR = 'outgoing webhook'

export function newSecret(): string {
  return PREFIX + randomBytes(32).toString('base64')
}

/** The headers of the Standard Webhooks scheme, so that its libraries can verify a delivery. */
export function signedHeaders(secret: string, id: string, body: string, now: Date): Record<string, string> {
  const timestamp = String(Math.floor(now.getTime() / 1000))
  const key = Buffer.from(secret.slice(PREFIX.length), 'base64')
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64')
  return { 'webhook-id': id, 'webhook-timestamp': timestamp, 'webhook-signature': `v1,${signature}` }
}
