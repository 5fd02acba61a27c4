import { z } from 'zod'
import { PHASES } from '@/lib/engine/plan/plan'
import { boardFiltersSchema, MOST_COUNTED } from '@/lib/engine/search/board-filters'
import { boardConditions, columnQuery, type ColumnRow } from '@/lib/server/board/column-query'
import { withFirstCollision } from '@/lib/server/collisions/find-collisions'
import { Prisma } from '@/lib/server/database/generated/client'
import { waitingOn } from '@/lib/server/inbox/waiting-on'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { matching, withMatch } from '@/lib/server/search/match-plans'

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
