import { expect } from 'vitest'
import { boardFiltersSchema } from '@/lib/engine/search/board-filters'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { arrangeTeam, blockedPlan, JUSTIFY } from '@/lib/server/inbox/testing/arrange-team'
import { matching } from '@/lib/server/search/search-plans'
import { test } from '@/lib/server/testing/database'
import { boardConditions } from './board-conditions'
import { columnQuery, readBoard } from './read-board'

/** Older copies of the one stored plan, half of them done, each with a title to search. */
async function copyPlan(db, copies: number) {
  await db.$executeRaw`
    INSERT INTO "Plan" (id, "workspaceId", "repositoryId", key, revision, state, title, phase, status, summary, "workState", "createdAt", "updatedAt")
    SELECT 'copy-' || n, "workspaceId", "repositoryId", 'copy-' || n, 1, '{}', title, phase,
      (ARRAY['open', 'done'])[n % 2 + 1], summary, (ARRAY["workState", 'done'])[n % 2 + 1], "createdAt", "updatedAt" - n * interval '1 minute'
    FROM "Plan", generate_series(1, ${copies}::int) n`
  await db.$executeRaw`
    INSERT INTO "Passage" SELECT id, 'title', 'title', 'Title', title, array_to_tsvector(ARRAY['keep', md5(id)])
    FROM "Plan" WHERE id LIKE 'copy-%'`
}

test('filters narrow the board, alone and together', async ({ db }) => {
  const { addPlan, send, member, admin, workspace, repositoryId } = await arrangeTeam(db, blockedPlan())
  const { workspaceId } = await db.repository.findUniqueOrThrow({ where: { id: repositoryId } })
  const { id: otherRepositoryId } = await db.repository.create({
    data: { workspaceId, name: 'second', kind: 'local', location: '/none', branch: 'main' },
  })
  await send(member, JUSTIFY)
  await addPlan({ ...makePlan('discover'), id: 'new', key: 'new' }, otherRepositoryId)
  await addPlan({ ...makePlan('discover'), id: 'done', key: 'done', status: 'done', updatedAt: '2020-01-01T00:00:00Z' })
  const cards = async (filters, caller = admin) =>
    (await readBoard.perform({ db, caller }, { workspace, ...filters })).columns.flatMap(({ plans }) => plans)
  const [{ key: blocked, complexity, risk }] = await cards({ waiting: 'me' })
  const expected = [
    [{}, [blocked, 'new']],
    [{ by: 'phase' }, [blocked, 'new']],
    [{ show: 'all' }, [blocked, 'done', 'new']],
    [{ show: 'done' }, ['done']],
    [{ show: 'archived' }, []],
    [{ repositoryId: otherRepositoryId }, ['new']],
    [{ personId: member.id }, [blocked]],
    [{ personId: member.id, repositoryId: otherRepositoryId }, []],
    [{ waiting: 'anyone' }, [blocked]],
    [{ waiting: 'drift' }, []],
    [{ complexity: complexity.level, risk }, [blocked]],
    [{ complexity: 'VERY_HIGH' }, []],
    [{ risk: 'CRITICAL' }, []],
  ]
  for (const [filters, keys] of expected) {
    expect((await cards(filters)).map(({ key }) => key).sort(), JSON.stringify(filters)).toEqual(keys)
  }
  expect(await cards({ waiting: 'me' }, member)).toEqual([])
})

test('a long column gives a page, counts to 99, and grows on demand', async ({ db }) => {
  const { viewer, workspace } = await arrangeTeam(db, makePlan('develop'))
  await copyPlan(db, 240)
  const column = async (columnSizes) => {
    const { columns } = await readBoard.perform({ db, caller: viewer }, { workspace, columnSizes })
    const { plans, total, isMoreThanTotal } = columns[0]
    return [plans.length, plans.at(-1).key, total, isMoreThanTotal]
  }
  expect(await column({})).toEqual([25, 'copy-48', 99, true])
  expect(await column({ planning: 100 })).toEqual([100, 'copy-198', 100, true])
  expect(await column({ planning: 125 })).toEqual([121, 'copy-240', 121, false])
})

test('of 10,000 plans a column reads a few hundred rows, whether most match or few', async ({ db }) => {
  const { viewer, planId } = await arrangeTeam(db, makePlan('develop'))
  const { workspaceId, repositoryId } = await db.plan.findUniqueOrThrow({ where: { id: planId } })
  await copyPlan(db, 10_000)
  await db.$executeRaw`VACUUM ANALYZE "Plan", "Passage"`
  const mostRows = (node) =>
    Math.max(
      (node['Actual Rows'] + (node['Rows Removed by Filter'] ?? 0)) * node['Actual Loops'],
      ...(node.Plans ?? []).map(mostRows),
    )
  const viewpoint = { workspaceId, callerId: viewer.id, approverIds: [], now: Date.now() }
  const statuses = ['current', 'open', 'ended', 'archived', 'all', 'mine'].map((show) => ({ show }))
  const others = [{ repositoryId }, { risk: 'LOW' }, { risk: 'CRITICAL' }, { search: 'keep' }, { search: 'disk' }]
  for (const filters of [...statuses, ...others]) {
    const parsed = boardFiltersSchema.parse(filters)
    const conditions = [...boardConditions(viewpoint, parsed), ...(await matching(db, parsed.search))]
    const query = columnQuery(conditions, parsed, parsed.show === 'ended' ? 'done' : 'planning', 25)
    const [{ 'QUERY PLAN': explained }] = await db.$queryRaw`EXPLAIN (ANALYZE, FORMAT JSON) ${query}`
    expect.soft(mostRows(explained[0].Plan), JSON.stringify(filters)).toBeLessThan(500)
  }
})
