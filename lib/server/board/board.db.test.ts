import { expect } from 'vitest'
import { DAY_MS, dayAt } from '@/lib/engine/board/target-date'
import { boardFiltersSchema } from '@/lib/engine/search/board-filters'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { arrangeTeam, blockedPlan, JUSTIFY } from '@/lib/server/inbox/testing/arrange-team'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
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

test('owners, priorities and target dates filter and order the cards', async ({ db }) => {
  const { addPlan, admin, member, viewer, workspace } = await arrangeTeam(db, { ...makePlan(), status: 'archived' })
  const inDays = (days) => dayAt(Date.now() + days * DAY_MS)
  const plans = {
    a: { ownerId: member.id, priority: 'low', targetDate: inDays(-1) },
    b: { ownerId: admin.id, priority: 'high', targetDate: inDays(30) },
    c: { ownerId: viewer.id, priority: 'none', targetDate: inDays(0) },
    d: { ownerId: null, priority: 'urgent' },
    e: { ownerId: admin.id, status: 'done', targetDate: inDays(-9), updatedAt: new Date().toISOString() },
  }
  for (const [key, more] of Object.entries(plans)) await addPlan({ ...makePlan('discover'), id: key, key, ...more })
  const expected = [
    [{}, 'dbace'],
    [{ sort: 'target' }, 'acbde'],
    [{ sort: 'owner' }, 'badce'],
    [{ ownerId: admin.id }, 'be'],
    [{ ownerId: 'none' }, 'dc'],
    [{ show: 'mine' }, 'b'],
    [{ priority: 'urgent' }, 'd'],
    [{ target: 'overdue' }, 'a'],
    [{ target: 'soon' }, 'ac'],
    [{ target: 'none' }, 'd'],
  ]
  for (const [filters, keys] of expected) {
    const { columns } = await readBoard.perform({ db, caller: admin }, { workspace, ...filters })
    expect(columns.flatMap(({ plans }) => plans.map(({ key }) => key)).join(''), JSON.stringify(filters)).toBe(keys)
  }
})

test('the longest waits come first, each with those who can end it', async ({ db }) => {
  const longAgo = '2020-01-01T00:00:00.000Z'
  const { addPlan, send, owner, admin, member, workspace } = await arrangeTeam(db, blockedPlan())
  await addPlan({ ...blockedPlan(), id: 'old', key: 'old', ownerId: admin.id, updatedAt: longAgo })
  const raise = { planId: 'old', idempotencyKey: 'raise', command: { type: 'setPriority', priority: 'high' } }
  await planAfterCommand({ db, caller: owner }, raise)
  await send(member, JUSTIFY)
  const waits = async (caller, filters = {}) =>
    (await readBoard.perform({ db, caller }, { workspace, ...filters })).waiting.plans.map(({ wait }) => wait)
  const [held, asked] = await waits(member)
  expect(held).toMatchObject({ since: longAgo, on: [{ id: admin.id }] })
  expect([asked.text, asked.on.map(({ name }) => name).sort()]).toEqual(['Override to approve', ['Admin', 'Owner']])
  expect([await waits(admin, { waiting: 'me' }), await waits(owner, { waiting: 'me' })]).toEqual([
    [held, asked],
    [asked],
  ])
  await send(member, { type: 'end', as: 'archived' })
  expect(await waits(member, { show: 'all' })).toEqual([held])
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
