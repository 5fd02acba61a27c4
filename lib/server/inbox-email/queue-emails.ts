import { peopleAsked, type InboxItem } from '@/lib/engine/inbox/inbox-item'
import type { Transaction } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { enqueue } from '@/lib/server/core/jobs'
import { approvalRulesOf } from '@/lib/server/inbox/approval-rules'
import type { ItemPlace } from '@/lib/server/webhooks/announce-items'

/** Nobody needs an email about what they have just done. What their agent did is news. */
function isNewsTo(userId: string, { by }: InboxItem): boolean {
  return by?.id !== userId || by.tokenId !== undefined
}

/** Queues one email for each person who wants them, however many of the new items are theirs. */
export async function queueInboxEmails(
  tx: Transaction,
  { workspaceId, plan: { id: planId } }: ItemPlace,
  inboxItems: InboxItem[],
): Promise<void> {
  // The lock keeps someone who is being removed from failing the command.
  const wanting = await tx.$queryRaw<{ userId: string }[]>`
    SELECT "userId" FROM "Membership" WHERE "workspaceId" = ${workspaceId} AND "emailsInbox" FOR KEY SHARE`
  if (wanting.length === 0 || !environment().mail) return
  const rules = await approvalRulesOf(tx, workspaceId)
  for (const { userId } of wanting) {
    const data = inboxItems
      .filter((item) => peopleAsked(item.on, rules).includes(userId) && isNewsTo(userId, item))
      .map(({ kind, id }) => ({ workspaceId, planId, userId, kind, itemId: id }))
    if (data.length === 0) continue
    await tx.dueEmail.createMany({ data, skipDuplicates: true })
    await enqueue(tx, { name: 'email-inbox-items', planId, userId })
  }
}
