import { INBOX_KIND_NAMES, itemName, peopleAsked, type InboxItem } from '@/lib/engine/inbox/inbox-item'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { approvalRulesOf } from '@/lib/server/inbox/approval-rules'
import { queueDelivery } from './queue-delivery'

/** Queues one delivery for each webhook, however many waits one change began. */
export async function announceInboxItems(
  tx: Transaction,
  { workspaceId, plan }: ItemPlace,
  inboxItems: InboxItem[],
): Promise<void> {
  // The lock keeps a webhook that is being removed from failing the command.
  const webhooks = await tx.$queryRaw<{ id: string; format: string; kinds: string[] }[]>`
    SELECT id, format, kinds FROM "Webhook" WHERE "workspaceId" = ${workspaceId} AND "stoppedAt" IS NULL FOR KEY SHARE`
  if (webhooks.length === 0) return
  const rules = await approvalRulesOf(tx, workspaceId)
  const { slug, memberships } = await tx.workspace.findUniqueOrThrow({
    where: { id: workspaceId },
    select: { slug: true, memberships: { select: { user: { select: { id: true, name: true } } } } },
  })
  const members = memberships.map(({ user }) => user).sort((one, other) => one.name.localeCompare(other.name))
  const home = `${environment().publicUrl}/w/${slug}`
  const all = inboxItems.map(({ on, ...inboxItem }) => {
    const asked = peopleAsked(on, rules)
    const url = `${home}/inbox?item=${encodeURIComponent(itemName(plan.key, inboxItem))}`
    return { ...inboxItem, waitsOn: members.filter(({ id }) => asked.includes(id)), url }
  })
  const about = { key: plan.key, title: plan.title, url: `${home}/plans/${plan.key}` }

  for (const webhook of webhooks) {
    const items = all.filter(({ kind }) => webhook.kinds.includes(kind))
    if (items.length === 0) continue
    const kinds = [...new Set(items.map(({ kind }) => INBOX_KIND_NAMES[kind]))]
    await queueDelivery(tx, webhook, `${kinds.join(', ')} in ${plan.key}`, {
      type: 'inbox.waiting',
      data: { workspace: slug, plan: about, items },
    })
  }
}

export interface ItemPlace {
  workspaceId: string
  plan: Pick<Plan, 'id' | 'key' | 'title'>
}
