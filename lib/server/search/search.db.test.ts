import { expect } from 'vitest'
import { after, afterEdit, makePlan } from '@/lib/engine/testing/make-plan'
import { refreshListings } from '@/lib/server/board/refresh-listings'
import { arrangeTeam } from '@/lib/server/inbox/testing/arrange-team'
import { readBoard } from '@/lib/server/board/read-board'
import { searchPlans } from './search-plans'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { test } from '@/lib/server/testing/database'

async function arrange(db, plan = after(makePlan(), { type: 'createTasks' })) {
  const team = await arrangeTeam(db, plan)
  const search = (text) => searchPlans.perform({ db, caller: team.viewer }, { workspace: team.workspace, search: text })
  const places = async (text) => (await search(text)).map(({ match }) => match?.place ?? 'title')
  return { ...team, search, places }
}

test('a plan is found by any part, and the result names the place', async ({ db }) => {
  const { places } = await arrange(db)
  const expected = {
    'keep QUEU': ['title'],
    '2027-01-04-001': ['title'],
    '2027-01-04-001-T02': ['task.T02'],
    lost: ['scope.problem'],
    'export/step2.ts': ['unit.u2'],
    'memory simpler lost': ['design.alternatives'],
    'memory zebra': [],
    "it's \\ :* & (zebra | \0 \ud800": [],
    '%': [],
  }
  for (const [text, found] of Object.entries(expected)) expect(await places(text), text).toEqual(found)
})

test('an edit rewrites its own passage alone, and the old words find nothing', async ({ db }) => {
  const { send, member, places } = await arrange(db, makePlan('develop'))
  const rows = () => db.$queryRaw`SELECT place, xmin::text FROM "Passage" WHERE place <> 'design.approach' ORDER BY 1`
  const before = await rows()
  await send(member, { type: 'edit', field: 'design.approach', value: '支持导出发票, für Zürich', version: 1 })
  expect(await rows()).toEqual(before)
  expect([await places('发票 zurich'), await places('disk')]).toEqual([['design.approach'], []])
})

test('a match in the title comes before a newer one in the text, ended or not', async ({ db }) => {
  const { addPlan, search } = await arrange(db, makePlan('develop'))
  await addPlan({ ...makePlan('discover'), id: 'old', key: '2026-01-01-001', title: 'Free the disk', status: 'done' })
  expect((await search('disk')).map(({ key }) => key)).toEqual(['2026-01-01-001', '2027-01-04-001'])
})

test('plans stored before there was search are found and filtered once the worker has seen them', async ({ db }) => {
  const { places, viewer, workspace } = await arrange(db)
  await db.$executeRaw`DELETE FROM "Passage"`
  await db.$executeRaw`UPDATE "Plan" SET summary = summary - 'version' - 'risk'`
  const lowRisks = async () =>
    (await readBoard.perform({ db, caller: viewer }, { workspace, risk: 'LOW' })).columns.flatMap(({ plans }) => plans)
  const before = await db.plan.findMany({ select: { updatedAt: true, state: true } })
  expect([await places('lost'), await lowRisks()]).toEqual([[], []])
  await refreshListings(db)
  expect([await places('lost'), (await lowRisks()).length]).toEqual([['scope.problem'], 1])
  expect(await db.plan.findMany({ select: { updatedAt: true, state: true } })).toEqual(before)
})

test('a command on such a plan does not make it pass for refreshed', async ({ db }) => {
  const { places, viewer } = await arrange(db)
  await db.$executeRaw`DELETE FROM "Passage"`
  await db.$executeRaw`UPDATE "Plan" SET summary = summary - 'version'`
  const { id } = await db.plan.findFirstOrThrow()
  await db.$transaction(async (tx) => changePlan(tx, await lockPlan(tx, id), { type: 'end', as: 'done' }, viewer))
  await refreshListings(db)
  expect(await places('lost')).toEqual(['scope.problem'])
})

test('a name finds itself alone, also in a plan whose words were split before names were', async ({ db }) => {
  const withApproach = (text) => afterEdit(makePlan('develop'), 'design.approach', text)
  const { addPlan, search } = await arrange(db, withApproach('Call from_file in config.py.'))
  await addPlan({ ...withApproach('Configure app.py from a file.'), id: 'other', key: '2027-01-04-002' })
  await db.$executeRaw`
    UPDATE "Passage" SET words = array_to_tsvector(ARRAY(SELECT w FROM unnest(tsvector_to_array(words)) w WHERE w !~ '[._]'))`
  await db.$executeRaw`UPDATE "Plan" SET summary = summary || '{"version": 4}'`
  await refreshListings(db)
  const keys = async (text) => (await search(text)).map(({ key }) => key.slice(-1))
  expect([await keys('config.py'), await keys('from_file'), await keys('config')]).toEqual([['1'], ['1'], ['2', '1']])
})
