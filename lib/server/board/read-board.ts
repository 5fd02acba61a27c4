import { z } from 'zod'
import { COLUMNS_BY, type ColumnId } from '@/lib/engine/board/columns'
import { ownerOf } from '@/lib/engine/board/owner'
import { priorityAt } from '@/lib/engine/board/priority'
import { dayAt } from '@/lib/engine/board/target-date'
import type { Phase } from '@/lib/engine/plan/phases'
import type { PlanStatus } from '@/lib/engine/plan/plan'
import type { PlanSummary } from '@/lib/engine/plan/summary'
import { boardFiltersSchema, MOST_COUNTED, type BoardFilters } from '@/lib/engine/search/board-filters'
import { withFirstCollision } from '@/lib/server/collisions/find-collisions'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { approvalRulesOf } from '@/lib/server/inbox/approval-rules'
import { waitingOn } from '@/lib/server/inbox/waiting-on'
import { matching, withMatch } from '@/lib/server/search/search-plans'
import { boardConditions } from './board-conditions'
import { ASKS_SOMEONE, longestWaits, WAITING_SINCE, waitsOf } from './waits'

interface ColumnRow {
  id: string
  key: string
  title: string
  phase: Phase
  status: PlanStatus
  summary: PlanSummary
  ownerId: string | null
  priority: number
  targetDate: string | null
  heldSince: Date | null
  createdAt: Date
  updatedAt: Date
  repository: string
  columnId: ColumnId
  /** Stops one above the larger of the column's size and `MOST_COUNTED`. */
  counted: number
}

const LAST_CHANGED = Prisma.sql`"updatedAt" DESC`
const BY_PRIORITY = Prisma.sql`priority, ${LAST_CHANGED}`
const OWNER_NAME = Prisma.sql`(
  SELECT lower(name) FROM "Membership" m JOIN "User" u ON u.id = m."userId"
  WHERE (m."workspaceId", m."userId") = (plan."workspaceId", plan."ownerId") AND role <> 'viewer')`

const ORDERS: Record<BoardFilters['sort'], Prisma.Sql> = {
  priority: BY_PRIORITY,
  target: Prisma.sql`"targetDate", ${BY_PRIORITY}`,
  waiting: Prisma.sql`${WAITING_SINCE}, ${BY_PRIORITY}`,
  owner: Prisma.sql`${OWNER_NAME}, ${BY_PRIORITY}`,
  changed: LAST_CHANGED,
}

/** A column's cards, with their places in it. Under Done a priority no longer matters, so the latest come first. */
export function columnQuery(
  conditions: Prisma.Sql[],
  { by, sort }: Pick<BoardFilters, 'by' | 'sort'>,
  columnId: ColumnId,
  size: number,
): Prisma.Sql {
  const order = ORDERS[columnId === 'done' && sort === 'priority' ? 'changed' : sort]
  return Prisma.sql`
    SELECT *, ${columnId}::text AS "columnId", (SELECT name FROM "Repository" WHERE id = card."repositoryId") AS repository
    FROM (
      SELECT *, count(*) OVER ()::int AS counted, row_number() OVER (ORDER BY ${order}, key DESC)::int AS place FROM (
        SELECT id, key, title, phase, status, summary, "ownerId", priority, "targetDate", "heldSince",
          "createdAt", "updatedAt", "workspaceId", "repositoryId"
        FROM "Plan" plan
        WHERE ${by === 'phase' ? Prisma.sql`phase` : Prisma.sql`"workState"`} = ${columnId}
          AND ${Prisma.join(conditions, ' AND ')}
        ORDER BY ${order} LIMIT ${Math.max(size, MOST_COUNTED) + 1}
      ) plan
    ) card WHERE place <= ${size}`
}

export const readBoard = workspaceOperation({
  name: 'readBoard',
  role: 'viewer',
  input: boardFiltersSchema.extend({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId }, filters) {
    const [team, now] = [await approvalRulesOf(db, workspaceId), Date.now()]
    const conditions = [
      ...boardConditions({ workspaceId, callerId: caller.id, approverIds: team.approverIds, now }, filters),
      ...(await matching(db, filters.search)),
    ]
    if (filters.waiting === 'me') {
      const items = await db.inboxItem.groupBy({ by: ['planId'], where: await waitingOn(db, workspaceId, caller.id) })
      const isMineToMend = Prisma.sql`"ownerId" = ${caller.id} AND "heldSince" IS NOT NULL AND NOT ${ASKS_SOMEONE}`
      conditions.push(Prisma.sql`(id = ANY(${items.map(({ planId }) => planId)}) OR ${isMineToMend})`)
    }
    const sized = COLUMNS_BY[filters.by].map((id) => ({ id, size: filters.columnSizes[id] ?? filters.perColumn }))
    const rows = await db.$queryRaw<ColumnRow[]>`${Prisma.join(
      sized.map(({ id, size }) => columnQuery(conditions, filters, id, size)),
      ' UNION ALL ',
    )} ORDER BY place`
    const waits = await waitsOf(db, rows, team)
    const plain = rows.map(({ id, key, title, phase, status, repository, columnId, targetDate, ...row }) => ({
      ...row.summary,
      ...{ id, key, title, phase, status, repository, columnId, targetDate },
      owner: ownerOf(row, team.approvers),
      priority: priorityAt(row.priority),
      wait: waits.get(id) ?? null,
      createdAt: row.createdAt.toISOString(),
      updatedAt: row.updatedAt.toISOString(),
    }))
    const cards = await withFirstCollision(db, workspaceId, await withMatch(db, filters.search, plain))
    const columns = sized.map(({ id, size }) => {
      const counted = rows.find(({ columnId }) => columnId === id)?.counted ?? 0
      const total = Math.min(counted, Math.max(size, MOST_COUNTED))
      return { id, total, isMoreThanTotal: counted > total, plans: cards.filter(({ columnId }) => columnId === id) }
    })
    const hasPlans =
      rows.length > 0 || (await db.plan.findFirst({ where: { workspaceId }, select: { id: true } })) !== null
    return { columns, hasPlans, today: dayAt(now), waiting: await longestWaits(db, workspaceId, conditions, team) }
  },
})
