import { ownerOf } from '@/lib/engine/board/owner'
import {
  INBOX_KINDS,
  isDismissible,
  peopleAsked,
  type Audience,
  type InboxKind,
  type InboxRules,
} from '@/lib/engine/inbox/inbox-item'
import type { Person } from '@/lib/engine/plan/person'
import type { PlanSummary } from '@/lib/engine/plan/summary'
import { ASKED_FOR_CHANGES } from '@/lib/engine/reviews/review-items'
import type { Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'

const LONGEST_LISTED = 20
/** The kinds that wait for an answer. */
const ASKING = INBOX_KINDS.filter((kind) => !isDismissible(kind))

const ASKED = Prisma.sql`FROM "InboxItem" WHERE "planId" = plan.id AND kind = ANY(${ASKING})`

export const ASKS_SOMEONE = Prisma.sql`EXISTS (SELECT ${ASKED})`
/** For the table `plan`: when its oldest open question was asked, or else since when it is held up. Null if neither. */
export const WAITING_SINCE = Prisma.sql`coalesce((SELECT min(at) ${ASKED}), plan."heldSince")`

export type Team = Pick<InboxRules, 'approvers' | 'approverIds' | 'allowSelfApproval'>

export interface Wait {
  text: string
  since: string
  /** Empty when there is nobody who could answer. */
  on: Person[]
}

export interface WaitingRow {
  id: string
  ownerId: string | null
  heldSince: Date | null
  summary: Pick<PlanSummary, 'waitsFor'>
}

const WAITS_FOR: Partial<Record<InboxKind, string>> = {
  justification: 'Override to approve',
  'sign-off': 'Waiting for sign-off',
  decision: 'Decisions to approve',
  review: 'Waiting for a review',
  question: 'Question to answer',
  'proposed-work': 'Proposed work to decide',
  'repository-edit': 'Repository edits to settle',
}

/** What each plan has waited for longest, by its id. A hold-up that asks nobody in particular waits on the owner. */
export async function waitsOf(db: Transaction, plans: WaitingRow[], team: Team): Promise<Map<string, Wait>> {
  const items = await db.inboxItem.findMany({
    where: { planId: { in: plans.map(({ id }) => id) }, kind: { in: ASKING } },
    orderBy: [{ at: 'asc' }, { itemId: 'asc' }],
  })
  const itemsOf = new Map<string, typeof items>()
  for (const item of items) itemsOf.set(item.planId, [...(itemsOf.get(item.planId) ?? []), item])

  function waitOf(plan: WaitingRow): Wait | null {
    const own = itemsOf.get(plan.id) ?? []
    const [oldest] = own
    if (!oldest) {
      const { heldSince, summary } = plan
      const owner = ownerOf(plan, team.approvers)
      const on = owner ? [owner] : []
      return heldSince && { text: summary.waitsFor?.text ?? '', since: heldSince.toISOString(), on }
    }
    const { kind, summary, at, anyMember } = oldest
    const alike = own.filter((item) => item.kind === kind && item.summary === summary && +item.at === +at)
    const asked = peopleAsked((anyMember as Audience | null) ?? alike.map(({ personId }) => personId), team)
    return {
      text: summary === ASKED_FOR_CHANGES ? 'Changes were asked for' : (WAITS_FOR[kind as InboxKind] ?? 'Waiting'),
      since: at.toISOString(),
      on: team.approvers.filter(({ id }) => asked.includes(id)),
    }
  }

  return new Map(
    plans.flatMap((plan) => {
      const wait = waitOf(plan)
      return wait ? [[plan.id, wait] as const] : []
    }),
  )
}

/** Of the open plans that meet the conditions, those that have waited longest, and how many wait in all. */
export async function longestWaits(
  db: Transaction,
  workspaceId: string,
  conditions: Prisma.Sql[],
  team: Team,
): Promise<{ plans: { key: string; title: string; wait: Wait }[]; total: number }> {
  const rows = await db.$queryRaw<(WaitingRow & { key: string; title: string; total: number })[]>`
    SELECT id, key, title, "ownerId", "heldSince", summary, count(*) OVER ()::int AS total FROM "Plan" plan
    WHERE ${Prisma.join(conditions, ' AND ')} AND id IN (
      SELECT "planId" FROM "InboxItem" WHERE "workspaceId" = ${workspaceId} AND kind = ANY(${ASKING})
      UNION SELECT id FROM "Plan" WHERE "workspaceId" = ${workspaceId} AND "heldSince" IS NOT NULL)
    ORDER BY ${WAITING_SINCE}, key LIMIT ${LONGEST_LISTED}`
  const waits = await waitsOf(db, rows, team)
  const plans = rows.flatMap(({ id, key, title }) => {
    const wait = waits.get(id)
    return wait ? { key, title, wait } : []
  })
  return { plans, total: rows[0]?.total ?? 0 }
}
