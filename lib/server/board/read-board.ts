import { z } from 'zod'
import { PHASES, type Phase } from '@/lib/engine/plan/phases'
import { ENDINGS, type PlanStatus } from '@/lib/engine/plan/plan'
import type { PlanSummary } from '@/lib/engine/plan/summary'
import { boardFiltersSchema, MOST_COUNTED, type BoardFilters } from '@/lib/engine/search/board-filters'
import { withFirstCollision } from '@/lib/server/collisions/find-collisions'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { waitingOn } from '@/lib/server/inbox/waiting-on'
import { matching, withMatch } from '@/lib/server/search/search-plans'

interface ColumnRow {
  id: string
  key: string
  title: string
  phase: Phase
  status: PlanStatus
  summary: PlanSummary
  updatedAt: Date
  repository: string
  /** Stops one above the larger of the column's size and `MOST_COUNTED`. */
  counted: number
}

function statusIs(show: BoardFilters['show']): Prisma.Sql | null {
  if (show === 'all') return null
  if (show === 'ended') return Prisma.sql`status IN (${Prisma.join([...ENDINGS, 'superseded'])})`
  return Prisma.sql`status = ${show === 'mine' ? 'open' : show}`
}

function summaryHas(part: object): Prisma.Sql {
  return Prisma.sql`summary @> ${JSON.stringify(part)}::jsonb`
}

/** Conditions on the table `plan`, each of which has an index. The search and the inbox add their own. */
export function boardConditions(workspaceId: string, callerId: string, filters: BoardFilters): Prisma.Sql[] {
  const { repositoryId, show, personId, waiting, complexity, risk } = filters
  return [
    Prisma.sql`"workspaceId" = ${workspaceId}`,
    statusIs(show),
    repositoryId && Prisma.sql`"repositoryId" = ${repositoryId}`,
    show === 'mine' && summaryHas({ people: [{ id: callerId }] }),
    personId && summaryHas({ people: [{ id: personId }] }),
    waiting === 'anyone' && summaryHas({ waitsFor: { urgent: true } }),
    waiting === 'drift' && summaryHas({ drifted: true }),
    complexity && summaryHas({ complexity: { level: complexity } }),
    risk && summaryHas({ risk }),
  ].flatMap((condition) => (condition ? [condition] : []))
}

/** A column's cards, the last changed first. */
export function columnQuery(conditions: Prisma.Sql[], phase: Phase, size: number): Prisma.Sql {
  return Prisma.sql`
    SELECT id, key, title, phase, status, summary, "updatedAt", counted,
      (SELECT name FROM "Repository" WHERE id = card."repositoryId") AS repository
    FROM (
      SELECT *, count(*) OVER ()::int AS counted FROM (
        SELECT id, key, title, phase, status, summary, "updatedAt", "repositoryId" FROM "Plan" plan
        WHERE phase = ${phase} AND ${Prisma.join(conditions, ' AND ')}
        ORDER BY "updatedAt" DESC LIMIT ${Math.max(size, MOST_COUNTED) + 1}
      ) newest ORDER BY "updatedAt" DESC, key DESC LIMIT ${size}
    ) card`
}

export const readBoard = workspaceOperation({
  name: 'readBoard',
  role: 'viewer',
  input: boardFiltersSchema.extend({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId }, filters) {
    const conditions = [...boardConditions(workspaceId, caller.id, filters), ...(await matching(db, filters.search))]
    if (filters.waiting === 'me') {
      const items = await db.inboxItem.groupBy({ by: ['planId'], where: await waitingOn(db, workspaceId, caller.id) })
      conditions.push(Prisma.sql`id = ANY(${items.map(({ planId }) => planId)})`)
    }
    const sized = PHASES.map((phase) => ({ phase, size: filters.columnSizes[phase] ?? filters.perColumn }))
    const rows = await db.$queryRaw<ColumnRow[]>`${Prisma.join(
      sized.map(({ phase, size }) => columnQuery(conditions, phase, size)),
      ' UNION ALL ',
    )} ORDER BY "updatedAt" DESC, key DESC`
    const plain = rows.map(({ id, key, title, phase, status, repository, summary, updatedAt }) => ({
      id,
      key,
      title,
      phase,
      status,
      repository,
      ...summary,
      updatedAt: updatedAt.toISOString(),
    }))
    const cards = await withFirstCollision(db, workspaceId, await withMatch(db, filters.search, plain))
    const columns = sized.map(({ phase, size }) => {
      const counted = rows.find((row) => row.phase === phase)?.counted ?? 0
      const total = Math.min(counted, Math.max(size, MOST_COUNTED))
      return { phase, total, isMoreThanTotal: counted > total, plans: cards.filter((card) => card.phase === phase) }
    })
    const hasPlans =
      rows.length > 0 || (await db.plan.findFirst({ where: { workspaceId }, select: { id: true } })) !== null
    return { columns, hasPlans }
  },
})
