import { peopleOnPlan, type InboxItem, type InboxRules } from '@/lib/engine/inbox/inbox-item'
import { inboxItemsOf } from '@/lib/engine/inbox/items-of'
import type { Plan } from '@/lib/engine/plan/plan'
import { statusConflicts } from '@/lib/engine/publishing/held-statuses'
import { editsInWords, hasTriedToPublish } from '@/lib/engine/publishing/publishing'
import { sameJson } from '@/lib/engine/same-json'
import { compose } from '@/lib/formats/publishing/compose'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { queueInboxEmails } from '@/lib/server/inbox-email/queue-emails'
import { loadTracking } from '@/lib/server/publishing/tracking'
import { waitingEdits } from '@/lib/server/publishing/waiting-edits'
import { announceInboxItems, type ItemPlace } from '@/lib/server/webhooks/announce-items'

const KIND = 'repository-edit'

/**
 * One item for all of a plan's conflicts and proposals. Comparing its files is slow, so that is done only when
 * `filesChanged`, or while the item waits: an edit on the board can make a proposal a conflict, or moot.
 */
async function editItems(tx: Transaction, plan: Plan, rules: InboxRules, filesChanged: boolean): Promise<InboxItem[]> {
  if (plan.status !== 'open') return []
  if (!filesChanged) {
    if (!hasTriedToPublish(plan.publishing)) return []
    if ((await tx.inboxItem.count({ where: { planId: plan.id, kind: KIND } })) === 0) return []
  }
  const edits = waitingEdits(compose(plan, (await loadTracking(tx, plan.id)).files).composed)
  const proposals = edits.filter(({ state }) => state !== 'conflict').length
  const conflicts = edits.length - proposals + statusConflicts(plan).length
  if (conflicts + proposals === 0) return []
  const summary = `found ${editsInWords(conflicts, proposals)} in the plan’s files`
  return [{ kind: KIND, id: 'edits', on: peopleOnPlan(plan, rules), by: null, summary }]
}

/** The `personId` of an item that any member may answer. */
export const ANY_MEMBER = ''

interface RowKey {
  kind: string
  itemId: string
  personId: string
}

function nameOf({ kind, itemId, personId }: RowKey): string {
  return `${kind} ${itemId} ${personId}`
}

/** Makes these the plan's stored waits among those that `within` selects, and announces the new ones. True if any differed. */
export async function replaceInboxItems(
  tx: Transaction,
  place: ItemPlace,
  within: (row: RowKey) => boolean,
  inboxItems: InboxItem[],
): Promise<boolean> {
  const planId = place.plan.id
  const rows = (
    await tx.$queryRaw<(RowKey & { summary: string; anyMember: unknown })[]>`
    SELECT kind, "waitId" AS "itemId", "personId", summary, "anyMember" FROM "InboxItem" WHERE "planId" = ${planId}`
  ).filter(within)
  const unwanted = new Map(rows.map((row) => [nameOf(row), row]))
  const added: Prisma.InboxItemCreateManyInput[] = []
  const news: InboxItem[] = []
  let reworded = false

  for (const inboxItem of inboxItems) {
    const { kind, id: itemId, on, by } = inboxItem
    const content = { summary: inboxItem.summary.toWellFormed(), anyMember: Array.isArray(on) ? undefined : on }
    const newlyAsked: string[] = []
    for (const personId of new Set(Array.isArray(on) ? on : [ANY_MEMBER])) {
      const key = { planId, kind, itemId, personId }
      const stored = unwanted.get(nameOf(key))
      unwanted.delete(nameOf(key))
      if (!stored) {
        newlyAsked.push(personId)
        added.push({
          ...key,
          ...content,
          workspaceId: place.workspaceId,
          byId: by?.id,
          byName: by?.name ?? 'Groundplan',
        })
      } else if (stored.summary !== content.summary || !sameJson(stored.anyMember, content.anyMember ?? null)) {
        await tx.inboxItem.updateMany({ where: key, data: content })
        reworded = true
      }
    }
    if (newlyAsked.length > 0) news.push(Array.isArray(on) ? { ...inboxItem, on: newlyAsked } : inboxItem)
  }

  if (unwanted.size > 0) {
    const OR = [...unwanted.values()].map(({ kind, itemId, personId }) => ({ kind, itemId, personId }))
    await tx.inboxItem.deleteMany({ where: { planId, OR } })
  }
  if (added.length === 0) return reworded || unwanted.size > 0
  await tx.inboxItem.createMany({ data: added, skipDuplicates: true })
  await announceInboxItems(tx, place, news)
  await queueInboxEmails(tx, place, news)
  return true
}

export async function storeInboxItems(
  tx: Transaction,
  workspaceId: string,
  plan: Plan,
  rules: InboxRules,
  { filesChanged = false } = {},
): Promise<boolean> {
  const inboxItems = [...inboxItemsOf(plan, rules), ...(await editItems(tx, plan, rules, filesChanged))]
  return replaceInboxItems(tx, { workspaceId, plan }, ({ kind }) => kind !== 'mention', inboxItems)
}
