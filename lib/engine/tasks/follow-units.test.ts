import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { contentOf } from '@/lib/engine/history/content'
import { after, afterEdit, afterReport, makeDesign, makePlan, makeUnit, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { allFiles } from './criterion-files'
import { rowsOf } from './file-moves'
import { dependenciesIn } from './prerequisites'
import { lacksTasks, previewSlicing } from './preview-slicing'
import { liveTasks } from './task'
import { taskBrief } from './task-brief'
import { graphOf } from './task-graph'
import { arbitraryUnits, criteria, files, SEEDED } from './testing/arbitrary-units'
import { checkedAgain, slicedPlan } from './testing/sliced-plan'

const mark = (plan, taskId, status) => after(plan, { type: 'setTaskStatus', taskId, status })
const restore = (plan, old) => afterReport(plan, { type: 'restored', revision: old.revision, content: contentOf(old) })
const live = (plan) => liveTasks(plan.tasks).map(({ label, status }) => `${label} ${status}`)
const needs = (plan) => liveTasks(plan.tasks).map(dependenciesIn(plan))

test.each([
  ['by hand', (plan) => afterEdit(plan, 'unit.u1.files', files('src/real.ts'))],
  [
    'by its fix',
    (plan) =>
      after(plan, { type: 'fixPath', unitId: 'u1', ...files('src/nowhere/ghost.ts')[0], to: files('src/real.ts')[0] }),
  ],
])('a path that is mended %s reaches the task, its test and its brief at once', (_, mend) => {
  const plan = mend(mark(slicedPlan([makeUnit(1, { files: files('src/nowhere/ghost.ts') })]), 'task-1', 'in-progress'))
  expect(plan.tasks).toMatchObject([
    { label: 'T01', status: 'in-progress', files: { modify: ['src/real.ts'] }, test: 'src/real.test.ts' },
  ])
  expect(JSON.stringify([plan.tasks, taskBrief(plan, plan.tasks[0])])).not.toMatch(/ghost|nowhere/)
})

test('a test path that is taken out of a unit leaves its tasks', () => {
  const unit = makeUnit(1, { files: files('src/a.ts', 'test old/a.test.ts'), criteria: criteria('One', 'Two') })
  const plan = afterEdit(slicedPlan([unit]), 'unit.u1.files', files('src/a.ts'))
  expect(plan.tasks.map((task) => task.test)).toEqual(['src/a.test.ts', 'src/a-two.test.ts'])
})

test('the parts of a split criterion follow a mended and a removed path', () => {
  const split = slicedPlan([makeUnit(1, { files: files('a.ts', 'b.ts', 'c.ts', 'd.ts', 'e.ts', 'f.ts') })])
  const mended = afterEdit(split, 'unit.u1.files', files('a.ts', 'b.ts', 'c.ts', 'x.ts', 'e.ts', 'f.ts'))
  const plan = afterEdit(mended, 'unit.u1.files', files('b.ts', 'c.ts', 'x.ts', 'e.ts', 'f.ts'))
  expect(plan.tasks.map((task) => task.files.modify.join())).toEqual(['b.ts,c.ts', 'x.ts,e.ts,f.ts'])
  expect(JSON.stringify([plan.design.units, plan.tasks])).not.toMatch(/\b[ad]\.ts/)
})

test('a dropped unit’s task stops counting at once, and a restore brings it back with its progress', () => {
  const before = mark(slicedPlan(), 'task-1', 'completed')
  const dropped = after(before, { type: 'removeUnit', unitId: 'u1' })
  expect([live(dropped), needs(dropped)]).toEqual([['T02 not-started'], [[]]])
  const back = restore(dropped, before)
  expect([back.tasks, needs(back)]).toEqual([before.tasks, [[], ['task-1']]])
})

test('a criterion that is deleted and typed again keeps its task', () => {
  const before = mark(slicedPlan(), 'task-1', 'in-progress')
  const { text } = before.design.units[0].criteria[0]
  const plan = afterEdit(afterEdit(before, 'unit.u1.criteria', []), 'unit.u1.criteria', [{ id: 'again', text }])
  expect(live(plan)).toEqual(live(before))
})

test('only a new criterion waits for someone to update the tasks', () => {
  const before = slicedPlan()
  const plan = afterEdit(before, 'unit.u1.criteria', [
    { id: 'new', text: 'A new one' },
    { id: 'c1', text: 'Reworded' },
  ])
  expect(plan.tasks).toMatchObject([{ label: 'T01', unitLabel: 'U1b', criterion: 'Reworded' }, { label: 'T02' }])
  expect([before, plan].map(lacksTasks)).toEqual([false, true])
  expect(previewSlicing(plan).added).toMatchObject([{ label: 'T03', unitLabel: 'U1a' }])
  expect(needs(after(checkedAgain(plan), { type: 'createTasks' }))).toEqual([[], [], ['task-3', 'task-1']])
})

test('a unit that has no task yet passes on what it depends on', () => {
  const three = [makeUnit(1), makeUnit(2, { dependsOn: ['u1'] }), makeUnit(3, { dependsOn: ['u2'] })]
  expect(needs(afterEdit(slicedPlan(three), 'unit.u2.criteria', criteria('Another')))).toEqual([[], ['task-1']])
})

test('whatever the units become, even a cycle, their tasks name only what they do and keep their progress', () => {
  const base = slicedPlan()
  fc.assert(
    fc.property(arbitraryUnits(), arbitraryUnits(), (first, second) => {
      const { units, tasks } = previewSlicing({ design: makeDesign(first), delivery: null, tasks: [] })
      const before = { ...base, design: makeDesign(units), tasks: tasks.map((task) => ({ ...task, stepsDone: 1 })) }
      const changed = units.slice(1).map((unit, at) => ({
        ...unit,
        files: second[at % second.length].files,
        dependsOn: [units.at(-1 - at).id],
        criteria: unit.criteria.filter((_, index) => index !== 1),
      }))
      const plan = restore(before, { ...before, design: makeDesign(changed) })
      for (const unit of plan.design.units) {
        const own = liveTasks(plan.tasks).filter(({ unitId }) => unitId === unit.id)
        const paths = rowsOf(unit).map(({ path }) => path)
        expect(paths).toEqual(expect.arrayContaining(own.flatMap((task) => allFiles(task.files))))
        expect(own.map(({ criterion }) => criterion)).toEqual(unit.criteria.flatMap(({ text }) => text.trim() || []))
      }
      expect(liveTasks(plan.tasks).some(({ unitId }) => unitId === units[0].id)).toBe(false)
      const progress = ({ tasks: all }) =>
        all.map(({ id, label, stepsDone, retired }) => [id, label, stepsDone, retired])
      expect(progress(restore(plan, before))).toEqual(progress(before))
    }),
    { ...SEEDED, numRuns: 40 },
  )
})

describe('tasks that share a new file', () => {
  const unit = makeUnit(1, {
    files: files('create src/new.ts', 'src/old.ts'),
    criteria: criteria('One', 'Two', 'Three'),
  })
  const claim = (plan, claimId, changes?) => after(plan, { type: 'claimNextTask', claimId }, changes)

  test('the first creates it, and the others wait for that one and modify it', () => {
    const plan = slicedPlan([unit])
    expect(plan.tasks.map((task) => `${task.files.create} | ${task.files.modify}`)).toEqual([
      'src/new.ts | src/old.ts',
      ' | src/new.ts,src/old.ts',
      ' | src/new.ts,src/old.ts',
    ])
    expect(needs(plan)).toEqual([[], ['task-1'], ['task-1']])
    expect(() => claim(claim(plan, 'a'), 'b', { actor: TEAMMATE })).toThrow('No task is free')
    expect([...graphOf(mark(plan, 'task-1', 'completed')).ready]).toEqual(['task-2', 'task-3'])
  })

  test('a criterion that is put first later does not take it over, but the next one does when the first is dropped', () => {
    const withNew = afterEdit(slicedPlan([unit]), 'unit.u1.criteria', [{ id: 'zero', text: 'Zero' }, ...unit.criteria])
    const creators = (plan) => liveTasks(plan.tasks).flatMap((task) => (task.files.create.length ? task.label : []))
    expect(creators(after(checkedAgain(withNew), { type: 'createTasks' }))).toEqual(['T01'])
    expect(creators(afterEdit(slicedPlan([unit]), 'unit.u1.criteria', unit.criteria.slice(1)))).toEqual(['T02'])
  })

  test('the same holds between two units', () => {
    const twins = [1, 2].map((number) => makeUnit(number, { files: files('create src/new.ts') }))
    expect(needs(slicedPlan(twins))).toEqual([[], ['task-1']])
  })
})

describe('in a repository whose tasks share test files', () => {
  const policy = { sharedTests: true }
  const units = [
    makeUnit(1, { files: files('src/a.ts', 'test t/a.test.ts'), criteria: criteria('It loads', 'It saves') }),
    makeUnit(2, { files: files('src/b.ts'), criteria: criteria('It sorts', 'It filters') }),
  ]
  const told = () =>
    afterReport(makePlan('complete', { design: makeDesign(units) }), { type: 'policyChanged' }, { policy })
  const tests = (plan) => plan.tasks.map((task) => task.test)
  const SHARED = ['t/a.test.ts', 't/a.test.ts', 'src/b.test.ts', 'src/b.test.ts']

  test('each task gets one named test in its unit’s file', () => {
    const plan = after(told(), { type: 'createTasks' }, { policy })
    expect(tests(plan)).toEqual(SHARED)
    expect(taskBrief(plan, plan.tasks[1]).steps[0].text).toContain('one test named “It saves” in `t/a.test.ts`')
  })

  test('tasks that exist keep their files when the setting changes', () => {
    const plan = after(told(), { type: 'createTasks' }, { policy })
    expect(tests(afterEdit(plan, 'unit.u2.name', 'Sort', { policy: {} }))).toEqual(SHARED)
  })
})

test('a wide plan stores no edge between tasks, and lists them all', () => {
  const wide = [1, 2, 3].map((number) =>
    makeUnit(number, {
      dependsOn: number > 1 ? [`u${number - 1}`] : [],
      criteria: Array.from({ length: 40 }, (_, at) => ({ id: `c${number}-${at}`, text: `Case ${number}.${at} holds` })),
    }),
  )
  const plan = slicedPlan(wide)
  expect(plan.tasks.flatMap(({ dependsOn }) => dependsOn)).toEqual([])
  expect(needs(plan).flat()).toHaveLength(2 * 40 * 40)
  expect(new Set(graphOf(plan).waitsFor.values()).size).toBe(3)
})
