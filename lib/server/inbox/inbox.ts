import { z } from 'zod'
import { isDismissible, itemName, INBOX_KINDS, type InboxKind } from '@/lib/engine/inbox/inbox-item'
import { idSchema, LIMITS } from '@/lib/engine/limits'
import { notFound } from '@/lib/server/core/authorize'
import type { Database } from '@/lib/server/core/database/client'
import { byPlan, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import type { Prisma } from '@/lib/server/core/database/generated/client'
import { announce } from '@/lib/server/live/announce'
import { waitingOn } from './waiting-on'

const LISTED_SENT = 50

export interface InboxItem {
  name: string
  kind: InboxKind
  id: string
  plan: { id: string; key: string; title: string }
  by: string
  summary: string
  at: string
  /** Those of the people it waits on that the query found. Empty when any member may answer. */
  personIds: string[]
}

async function oldest(db: Database, where: Prisma.InboxItemWhereInput, take: number): Promise<InboxItem[]> {
  const rows = await db.inboxItem.findMany({
    where,
    take,
    orderBy: [{ at: 'asc' }, { summary: 'asc' }, { itemId: 'asc' }],
    include: { plan: { select: { id: true, key: true, title: true } } },
  })
  const items = new Map<string, InboxItem>()
  // An item that names several people has a row for each.
  for (const { kind, itemId, plan, byName, summary, at, personId } of rows) {
    const inboxItem = { kind: kind as InboxKind, id: itemId }
    const name = itemName(plan.key, inboxItem)
    const personIds = [...(items.get(name)?.personIds ?? []), personId].filter(Boolean)
    items.set(name, { ...inboxItem, name, plan, by: byName, summary, at: at.toISOString(), personIds })
  }
  return [...items.values()]
}

/** `items` wait for the caller, of `total` in all; `sent` are the caller's own, which wait for someone else. */
export const readInbox = workspaceOperation({
  name: 'readInbox',
  role: 'viewer',
  input: z.object({ workspace: z.string(), perKind: z.int().min(1).max(10_000).default(50) }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId }, { perKind }) {
    const mine = await waitingOn(db, workspaceId, caller.id)
    const counts = await db.inboxItem.groupBy({ by: ['kind'], where: mine, _count: true })
    const kinds = INBOX_KINDS.filter((kind) => counts.some((count) => count.kind === kind))
    const items = (await Promise.all(kinds.map((kind) => oldest(db, { ...mine, kind }, perKind)))).flat()
    const asked = INBOX_KINDS.filter((kind) => !isDismissible(kind))
    const sent = await oldest(db, { workspaceId, byId: caller.id, kind: { in: asked }, NOT: mine }, LISTED_SENT)
    return {
      items,
      total: counts.reduce((sum, { _count }) => sum + _count, 0),
      // What one's own agent proposes waits on oneself as well as on others.
      sent: sent.filter(({ name }) => !items.some((item) => item.name === name)),
    }
  },
})

export const countInbox = workspaceOperation({
  name: 'countInbox',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: async ({ db, caller, workspaceId }) =>
    db.inboxItem.count({ where: await waitingOn(db, workspaceId, caller.id) }),
})

export const dismissInboxItem = workspaceOperation({
  name: 'dismissInboxItem',
  role: 'viewer',
  input: z.object({
    planId: idSchema,
    kind: z.enum(INBOX_KINDS).refine(isDismissible, 'This waits for an answer, so it stays until it has one.'),
    id: z.string().max(LIMITS.lineCharacters),
  }),
  workspaceOf: byPlan,
  run: ({ caller, workspaceId, transaction }, { planId, kind, id }) =>
    transaction(async (tx) => {
      const { key } = (await tx.plan.findUnique({ where: { id: planId }, select: { key: true } })) ?? notFound()
      await tx.inboxItem.updateMany({
        where: { planId, kind, itemId: id, personId: caller.id },
        data: { dismissed: true },
      })
      await announce(tx, { topic: 'plan', workspaceId, planKey: key, touched: ['inbox'] })
    }),
})
