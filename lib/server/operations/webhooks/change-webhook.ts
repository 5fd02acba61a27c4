import { recordChange } from '@/lib/server/accounts/record-change'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byWebhook, webhookInput } from '@/lib/server/webhooks/by-webhook'
import { storedReceiver, webhookFields } from '@/lib/server/webhooks/webhook-fields'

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
