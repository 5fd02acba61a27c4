import { expect } from 'vitest'
import { changesOutside } from '@/lib/engine/tasks/actual-work'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { test } from '@/lib/server/testing/database'
import { flags, ITS_TEST, links, ONE, T01, T02, TWO, workedOn } from './testing/worked-on'

test('a commit on any branch that names a task backs it, and ticks nothing', async ({ db }) => {
  const { origin, fetched, send } = await workedOn(db)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept', 'src/tax rates/é.ts': 'new', 'docs/plans/a.md': 'a' }, `Keep it\n\n${T01}`)
  const plan = await fetched()
  expect(links(plan)).toEqual(['Keep it on work: task-1 named'])
  expect(changesOutside(plan)).toMatchObject([{ files: [{ path: 'src/tax rates/é.ts', intent: 'create' }] }])
  expect(flags(plan)).toEqual(['code-without-tick', null])
  expect((await fetched()).revision).toBe(plan.revision)

  await send({ type: 'setTaskStatus', taskId: 'task-1', status: 'completed' })
  expect(flags(await send({ type: 'setTaskStatus', taskId: 'task-2', status: 'completed' }))).toEqual([
    null,
    'tick-without-code',
  ])

  await origin.switchTo('main')
  await origin.git('branch', '--delete', '--force', 'work')
  expect(flags(await fetched())).toEqual(['tick-without-code', 'tick-without-code'])
})

test('a stray file is no longer outside the plan once its branch has deleted it', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  const strays = async () => (await fetched()).commits.flatMap(({ outside }) => outside)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept', 'notes.txt': 'scratch', 'todo.txt': 'one' }, T01)
  await origin.commit({ 'todo.txt': 'two' })
  await origin.git('rm', 'notes.txt')
  await origin.git('commit', '--message', 'Remove a stray file')
  expect(await strays()).toEqual(['todo.txt'])

  await origin.switchTo('main')
  await origin.git('merge', '--ff-only', 'work~1')
  expect(await strays()).toEqual(['notes.txt', 'todo.txt'])
  await origin.git('merge', '--no-ff', '--no-edit', 'work')
  expect(await strays()).toEqual(['todo.txt'])
  await origin.commit({ 'notes.txt': 'back' })
  expect(await strays()).toEqual(['notes.txt', 'todo.txt'])
})

test('a commit that touches a task’s test is suggested, and the answer outlives a rewrite', async ({ db }) => {
  const { origin, fetched, send } = await workedOn(db)
  const commit = await origin.commit({ [ITS_TEST]: 'new', 'other.ts': '' }, 'Test it')
  const plan = await fetched()
  expect([links(plan), flags(plan), changesOutside(plan)]).toEqual([
    ['Test it on main: task-1 suggested'],
    [null, null],
    [],
  ])
  const judge = (accept: boolean) => send({ type: 'judgeCommit', taskId: 'task-1', commit, accept })
  await judge(false)
  expect(links(await fetched())).toEqual(['Test it on main: task-1 dismissed'])
  expect(changesOutside(await judge(true))).toHaveLength(1)

  await origin.git('commit', '--amend', '--message', 'Test it\n\nWith a reason.')
  expect(links(await fetched())).toEqual(['Test it on main: task-1 accepted'])
  await expect(judge(false)).rejects.toThrow('no longer suggested')
})

test('a publish, a change of plan files alone, an empty commit and a reverted one are no code', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.commit({ 'docs/tasks/2027-01-04-001/index.md': '- [x] T01' }, `Tick ${T01}`)
  await origin.commit({ 'docs/plans/other.md': '' }, `Publish ${T01}\n\nGroundplan-Plan: 2027-01-04-001`)
  await origin.commit({}, `Start ${T01}`)
  await origin.commit({ [TWO]: 'tried' }, T02)
  await origin.git('revert', '--no-edit', 'HEAD')
  expect(links(await fetched())).toEqual([])
  await origin.git('revert', '--no-edit', 'HEAD')
  expect(links(await fetched())).toEqual([`${T02} on main: task-2 named`])
})

test('a merge backs the task that it names, but not the one whose branch it merges into', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.git('branch', T02)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept' })
  await origin.switchTo('main')
  await origin.git('merge', '--no-ff', '--message', `Merge ${T01}`, 'work')
  await origin.switchTo(T02)
  await origin.git('merge', '--no-ff', '--no-edit', 'main')
  expect(links(await fetched())).toEqual([`Merge ${T01} on main: task-1 named`])
})

test('a commit that was copied onto another branch counts once', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept' }, T01)
  await origin.switchTo('main')
  await origin.commit({ 'other.ts': '' })
  await origin.git('cherry-pick', 'work')
  expect(links(await fetched())).toEqual([`${T01} on main: task-1 named`])
})

test('without its baseline in the clone, a plan counts the commits since it was made', async ({ db }) => {
  const { origin, fetched } = await workedOn(db, {
    baselineCommit: 'c'.repeat(40),
    createdAt: '2024-01-01T00:03:30.000Z',
  })
  await origin.commit({ [ITS_TEST]: 'new' }, 'Test it')
  expect(links(await fetched())).toEqual(['Test it on main: task-1 suggested'])
})

test('a short id backs the task of the only plan that it can mean', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.commit({ [ONE]: 'kept' }, 'T01: keep it')
  await origin.commit({ 'other.ts': '' }, 'T02 elsewhere')
  await origin.commit({ 'more.ts': '' }, 'T02 of 2027-01-04-001')
  await origin.commit({ [TWO]: 'theirs' }, 'T02 of 2027-01-04-009')
  await origin.commit({ [TWO]: 'theirs again' }, '2027-01-04-009-T02 at 2027-01-04T02:00')
  expect(links(await fetched())).toEqual([
    'T02 of 2027-01-04-001 on main: task-2 suggested',
    'T02 elsewhere on main: task-2 suggested',
    'T01: keep it on main: task-1 named',
  ])
})

test.for(['open', 'done'] as const)('a short id never backs the T01 of another plan, %s', async (status, { db }) => {
  const { origin, fetched, addRival } = await workedOn(db)
  const files = ['src/mail.ts', ONE].map((path) => ({ path, intent: 'modify' as const }))
  const rival = await addRival([makeUnit(1, { files })], { status })
  await origin.commit({ 'src/mail.ts': 'sent' }, 'T01 theirs')
  await origin.commit({ [ONE]: 'shared' }, 'T01 either')
  await origin.commit({ [ONE]: 'ours', [ITS_TEST]: 'new' }, 'T01 ours')
  expect(links(await fetched())).toEqual(['T01 ours on main: task-1 named', 'T01 either on main: task-1 suggested'])
  if (status === 'open')
    expect(links(await rival())).toEqual(['T01 either on main: task-1 suggested', 'T01 theirs on main: task-1 named'])
})

test('a squash backs what its body names and did not revert, though it quotes the publish', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  const body = [
    '* Add plan 2027-01-04-001: Keep queued exports\n\nGroundplan-Plan: 2027-01-04-001',
    `* Keep it ${T01}`,
    `* Try ${T02}`,
    `* Revert "Try ${T02}"\n\nThis reverts commit ${'a'.repeat(40)}.`,
  ]
  await origin.commit({ [ONE]: 'kept' }, ['Keep exports (#12)', ...body].join('\n\n'))
  expect(links(await fetched())).toEqual(['Keep exports (#12) on main: task-1 named'])
})

test.for([
  ['git', null],
  ['GitLab', `Revert "Merge branch '${T01}' into 'main'"\n\nThis reverts merge request !7`],
  ['GitHub', `Revert "Keep it ${T01}" (#8)\n\nReverts team/shop#7`],
])('the commits of a merge that %s reverted back nothing, until that is reverted', async ([host, message], { db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept' }, `Keep it ${T01}`)
  await origin.switchTo('main')
  await origin.commit({ [TWO]: 'stays' }, T02)
  const words =
    host === 'GitHub'
      ? `Merge pull request #7 from team/${T01}`
      : `Merge branch '${T01}' into 'main'\n\nSee merge request team/shop!7`
  await origin.git('merge', '--no-ff', '--message', words, 'work')
  await origin.branch('undo')
  await origin.git('revert', '--no-edit', '--mainline', '1', 'HEAD')
  if (message) await origin.git('commit', '--amend', '--message', message)
  await origin.switchTo('main')
  expect(flags(await fetched())).toEqual(['code-without-tick', 'code-without-tick'])

  await origin.git('merge', '--no-ff', '--message', `Merge pull request #8 from team/revert-7-${T01}`, 'undo')
  expect(links(await fetched())).toEqual([`${T02} on main: task-2 named`])
  await origin.git('revert', '--no-edit', '--mainline', '1', 'HEAD')
  expect(links(await fetched())).toContain(`Keep it ${T01} on main: task-1 named`)
})

test('a reverted squash takes along the commits that are left on its branch', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept' }, `Keep it ${T01}`)
  await origin.switchTo('main')
  await origin.commit({ [ONE]: 'kept' }, `Keep exports (#12)\n\n* Keep it ${T01}`)
  await origin.git('revert', '--no-edit', 'HEAD')
  expect(links(await fetched())).toEqual([])
})
