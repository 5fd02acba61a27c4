import { z } from 'zod'
import { WAIT_KINDS } from '@/lib/engine/inbox/wait'
import { LIMITS, typedText } from '@/lib/engine/limits'
import { WEBHOOK_FORMATS } from '@/lib/engine/webhooks/webhook-format'
import { environment } from '@/lib/server/environment'
import { seal } from '@/lib/server/repositories/seal'
import { parseReceiverUrl, receiverRoute } from '@/lib/server/outbound/receiver-address'
import { SEALED_FOR } from './signature'

export const webhookFields = {
  /** Blank stands for the URL's host. */
  name: typedText('A name', LIMITS.titleCharacters).trim().default(''),
  url: typedText('A URL', 2_000),
  format: z.enum(WEBHOOK_FORMATS),
  kinds: z.array(z.enum(WAIT_KINDS)).min(1, 'Choose at least one thing to send.').max(WAIT_KINDS.length),
}

/** Refuses a URL that nothing may be posted to. It looks the host up, so call it outside a transaction. */
export async function storedReceiver(typed: string): Promise<{ host: string; sealedUrl: string }> {
  const url = parseReceiverUrl(typed)
  await receiverRoute(url, environment().internalHosts)
  return { host: url.host, sealedUrl: seal(url.href, SEALED_FOR) }
}
