import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { recordChange } from '@/lib/server/accounts/record-change'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { seal } from '@/lib/server/repositories/seal'
import { newSecret, SEALED_FOR } from '@/lib/server/webhooks/signature'
import { storedReceiver, webhookFields } from '@/lib/server/webhooks/webhook-fields'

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
