import { expect } from 'vitest'
import { actualWork, changesOutside, openWork } from '@/lib/engine/tasks/actual-work'
import { backingOf } from '@/lib/engine/tasks/commits'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { test } from '@/lib/server/testing/database'
import { flags, ITS_TEST, links, ONE, T01, T02, TWO, workedOn } from './testing/worked-on'

const firstWork = (plan) => actualWork(plan.tasks[0], backingOf(plan).get('task-1'))
const complete = (taskId) => ({ type: 'setTaskStatus', taskId, status: 'completed' }) as const

test('a message alone backs nothing, nor does white space', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.commit({ 'README.md': 'words' }, `Describe ${T02}`)
  await origin.commit({ [ONE]: 'one \n\n', 'README.md': 'words ' }, `Tidy ${T01}`)
  const plan = await fetched()
  expect([links(plan), flags(plan)]).toEqual([[`Describe ${T02} on main: task-2 suggested`], [null, null]])
})

test('a task’s code and test back it without a word, unless they are another plan’s or dismissed', async ({ db }) => {
  const { origin, fetched, send } = await workedOn(db)
  await origin.commit({ [ONE]: 'theirs', [ITS_TEST]: 'theirs' }, 'For 2027-01-04-009')
  const commit = await origin.commit({ [ONE]: 'kept', [ITS_TEST]: 'new' }, 'Keep it')
  expect(links(await fetched())).toEqual([
    'Keep it on main: task-1 matched',
    'For 2027-01-04-009 on main: task-1 suggested',
  ])
  await send({ type: 'judgeCommit', taskId: 'task-1', commit, accept: false })
  expect(flags(await fetched())).toEqual([null, null])
})

test('work is on a branch until a squash brings all of its files, and gone with a revert', async ({ db }) => {
  const criteria = [{ id: 'c', text: 'Add `keepExport` and add `dropExport`' }]
  const { design, tasks } = slicedPlan([makeUnit(1, { criteria })])
  const { origin, fetched } = await workedOn(db, { design, tasks })
  await origin.commit({ [ITS_TEST]: 'dropExport' }, `Test ${T01}`)
  expect(firstWork(await fetched())).toMatchObject({ place: 'merged', changed: [ITS_TEST], untouched: [ONE] })
  await origin.git('reset', '--hard', 'HEAD~')
  await origin.branch('work')
  await origin.commit({ [ONE]: 'keepExport', [ITS_TEST]: 'dropExport' }, T01)
  expect(firstWork(await fetched())).toEqual({
    place: 'branch',
    changed: [ONE, ITS_TEST],
    untouched: [],
    symbols: [
      { name: 'keepExport', found: true },
      { name: 'dropExport', found: false },
    ],
  })
  await origin.switchTo('main')
  await origin.git('merge', '--squash', 'work')
  await origin.commit({}, 'Keep exports (#4)')
  expect(firstWork(await fetched()).place).toBe('merged')
  await origin.git('branch', '--delete', '--force', 'work')
  expect(firstWork(await fetched()).place).toBe('merged')
  await origin.git('revert', '--no-edit', 'HEAD')
  expect(firstWork(await fetched()).place).toBe('nowhere')
})

test('a fix that follows the squash is not merged by it', async ({ db }) => {
  const { origin, fetched } = await workedOn(db)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept' }, `Keep it ${T01}`)
  await origin.switchTo('main')
  await origin.commit({ [ONE]: 'kept' }, `Keep exports ${T01} (#4)`)
  await origin.switchTo('work')
  await origin.commit({ [ONE]: 'mended' }, `Mend it ${T01}`)
  expect(firstWork(await fetched()).place).toBe('branch')
  await origin.switchTo('main')
  await origin.commit({ [ONE]: 'mended' }, `Mend exports ${T01} (#5)`)
  expect(firstWork(await fetched()).place).toBe('merged')
})

test('a change outside the plan is accepted into its task’s unit, once, and the gate runs again', async ({ db }) => {
  const { origin, fetched, send } = await workedOn(db)
  const commit = await origin.commit({ [ONE]: 'kept', 'src/tax.ts': 'new', 'src/fee.ts': 'new' }, T01)
  await fetched()
  const accept = () => send({ type: 'acceptChanges', commit, paths: ['src/tax.ts', 'src/never.ts'] })
  await accept()
  const plan = await accept()
  expect(plan.design.units[0].files.slice(1)).toEqual([{ path: 'src/tax.ts', intent: 'create' }])
  expect(changesOutside(plan)).toMatchObject([{ files: [{ path: 'src/fee.ts' }] }])
  expect(Object.values(plan.gates).map(({ status }) => status)).toContain('running')
  expect(firstWork(plan).changed).toEqual(['src/tax.ts', ONE])
})

test('closing a plan early records what was open', async ({ db }) => {
  const { origin, fetched, send } = await workedOn(db)
  await origin.branch('work')
  await origin.commit({ [ONE]: 'kept' }, T01)
  await fetched()
  expect(openWork(await send(complete('task-1')))).toEqual(['T02 is not finished.', 'T01 is not merged.'])
  await send(complete('task-2'))
  const { endReason } = await send({ type: 'end', as: 'done' })
  expect(endReason).toBe(
    'It was closed before all of its work was merged. T02 is ticked, but no commit changes its files. T01 is not merged.',
  )

  await send({ type: 'reopen' })
  await origin.commit({ [TWO]: 'kept' }, T02)
  await origin.switchTo('main')
  await origin.git('merge', 'work')
  expect(await fetched()).toMatchObject({ status: 'done', endReason: 'All of its work is merged.' })
})
