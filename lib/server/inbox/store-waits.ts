import type { Wait, WaitRules } from '@/lib/engine/inbox/wait'
import { waitsOf } from '@/lib/engine/inbox/waits-of'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { announceWaits } from '@/lib/server/webhooks/announce-waits'
import { editWaits } from './edit-waits'

/** The `personId` of a wait that any member may answer. */
export const ANY_MEMBER = ''

export interface WaitingPlan {
  workspaceId: string
  plan: Pick<Plan, 'id' | 'key' | 'title'>
}

interface RowKey {
  kind: string
  waitId: string
  personId: string
}

function nameOf({ kind, waitId, personId }: RowKey): string {
  return `${kind} ${waitId} ${personId}`
}

/** Makes these the plan's stored waits among those that `within` selects, and tells webhooks of the new ones. True if any differed. */
export async function replaceWaits(
  tx: Transaction,
  place: WaitingPlan,
  within: (row: RowKey) => boolean,
  waits: Wait[],
): Promise<boolean> {
  const planId = place.plan.id
  const rows = (
    await tx.$queryRaw<(RowKey & { summary: string; anyMember: unknown })[]>`
    SELECT kind, "waitId", "personId", summary, "anyMember" FROM "InboxItem" WHERE "planId" = ${planId}`
  ).filter(within)
  const unwanted = new Map(rows.map((row) => [nameOf(row), row]))
  const added: Prisma.InboxItemCreateManyInput[] = []
  const news: Wait[] = []
  let reworded = false

  for (const wait of waits) {
    const { kind, id: waitId, on, by } = wait
    const content = { summary: wait.summary.toWellFormed(), anyMember: Array.isArray(on) ? undefined : on }
    const newlyAsked: string[] = []
    for (const personId of new Set(Array.isArray(on) ? on : [ANY_MEMBER])) {
      const key = { planId, kind, waitId, personId }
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
    if (newlyAsked.length > 0) news.push(Array.isArray(on) ? { ...wait, on: newlyAsked } : wait)
  }

  if (unwanted.size > 0) {
    const OR = [...unwanted.values()].map(({ kind, waitId, personId }) => ({ kind, waitId, personId }))
    await tx.inboxItem.deleteMany({ where: { planId, OR } })
  }
  if (added.length === 0) return reworded || unwanted.size > 0
  await tx.inboxItem.createMany({ data: added, skipDuplicates: true })
  await announceWaits(tx, place, news)
  return true
}

export async function storeWaits(
  tx: Transaction,
  workspaceId: string,
  plan: Plan,
  rules: WaitRules,
  { filesChanged = false } = {},
): Promise<boolean> {
  const waits = [...waitsOf(plan, rules), ...(await editWaits(tx, plan, rules, filesChanged))]
  return replaceWaits(tx, { workspaceId, plan }, ({ kind }) => kind !== 'mention', waits)
}
