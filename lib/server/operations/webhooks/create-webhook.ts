import { z } from 'zod'
import { WAIT_KINDS } from '@/lib/engine/inbox/wait'
import { typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { WEBHOOK_FORMATS } from '@/lib/engine/webhooks/webhook-format'
import { recordChange } from '@/lib/server/accounts/record-change'
import { environment } from '@/lib/server/environment'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { seal } from '@/lib/server/repositories/seal'
import { parseReceiverUrl, receiverAddresses } from '@/lib/server/webhooks/receiver-address'
import { newSecret, SEALED_FOR } from '@/lib/server/webhooks/signature'

const MOST_WEBHOOKS = 10

/** Its answer is the only time that the secret is shown. */
export const createWebhook = workspaceOperation({
  name: 'createWebhook',
  role: 'admin',
  input: z.object({
    workspace: z.string(),
    url: typedText('A URL', 2_000),
    format: z.enum(WEBHOOK_FORMATS),
    kinds: z.array(z.enum(WAIT_KINDS)).min(1, 'Choose at least one thing to send.').max(WAIT_KINDS.length),
  }),
  workspaceOf: bySlug,
  async run({ caller, workspaceId, transaction }, { url: typed, format, kinds }) {
    const url = parseReceiverUrl(typed)
    await receiverAddresses(url, environment().internalHosts)
    const { host, href } = url
    const secret = newSecret()
    return transaction(async (tx) => {
      if ((await tx.webhook.count({ where: { workspaceId } })) >= MOST_WEBHOOKS) {
        refuse('too_large', `A workspace can have at most ${MOST_WEBHOOKS} webhooks. Remove one first.`)
      }
      const sealed = { sealedUrl: seal(href, SEALED_FOR), sealedSecret: seal(secret, SEALED_FOR) }
      const { id } = await tx.webhook.create({ data: { workspaceId, host, format, kinds, ...sealed } })
      await recordChange(tx, {
        workspaceId,
        actor: caller,
        type: 'webhook.added',
        summary: `added a webhook to ${host}`,
        details: { format, kinds },
      })
      return { id, secret }
    })
  },
})
