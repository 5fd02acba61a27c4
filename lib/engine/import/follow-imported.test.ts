import { expect, test } from 'vitest'
import { contentOf } from '@/lib/engine/history/content'
import { assess } from '@/lib/engine/plan/assess'
import { dependenciesIn } from '@/lib/engine/tasks/prerequisites'
import { previewSlicing } from '@/lib/engine/tasks/preview-slicing'
import { liveTasks } from '@/lib/engine/tasks/task'
import { taskBrief } from '@/lib/engine/tasks/task-brief'
import { files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { after, afterEdit, afterReport, afterRun, commandContext } from '@/lib/engine/testing/make-plan'
import { upgradePlan } from '@/lib/engine/upgrade/upgrade'
import { startImportedPlan } from './start-imported-plan'
import { rowsOfTask } from './task-rows'

function task(id, group, title, paths, dependencies = []) {
  const claimed = files(...paths).map((claim) => ({ ...claim, basis: 'verb', line: 1, claim }))
  return {
    id,
    group,
    title,
    files: claimed,
    dependencies,
    line: 1,
    status: 'not-started',
    parentId: null,
    criterion: null,
    details: '',
  }
}

const TASKS = [
  task('T001', 'Setup', 'Queue exports in src/queu.ts', ['src/queu.ts']),
  task('T002', 'Setup', 'Retry in src/retry.ts', ['create src/retry.ts']),
  task('T003', 'Story', 'List them in src/list.ts', ['src/list.ts'], ['T001']),
  task('T004', 'Polish', 'Describe it', [], ['T001', 'T002']),
]

function imported(tasks = TASKS) {
  const plan = { format: 'speckit', title: 'Exports', overview: '', criteria: [], tasks, findings: [] }
  return startImportedPlan(
    { key: '2027-01-04-001', name: null, formatName: 'Checklist', imported: plan },
    commandContext(),
  ).plan
}

const MENDED = files('src/queue.ts', 'create src/retry.ts')
const paths = (plan) =>
  liveTasks(plan.tasks).map((each) =>
    rowsOfTask(each)
      .map(({ path }) => path)
      .join(),
  )
const needs = (plan) => liveTasks(plan.tasks).map((each) => dependenciesIn(plan)(each).join())

test('tasks that share a new file wait for the first, unless they do already or it waits for them', () => {
  const plan = imported([
    task('T001', 'Setup', 'Retry', ['create src/retry.ts']),
    task('T002', 'Setup', 'Retry twice', ['create src/retry.ts']),
    task('T003', 'Setup', 'Retry later', ['src/retry.ts'], ['T002']),
    task('T004', 'Setup', 'List', ['create src/list.ts'], ['T005']),
    task('T005', 'Setup', 'Sort', ['create src/list.ts']),
  ])
  expect(needs(plan)).toEqual(['', 'task-1', 'task-2', 'task-5', ''])
  expect(plan.tasks[1].files).toMatchObject({ create: [], modify: ['src/retry.ts'] })
})

test('a path mended by hand reaches its own task, that task’s words and its brief', () => {
  const plan = afterEdit(imported(), 'unit.unit-1.files', MENDED)
  expect(paths(plan)).toEqual(['src/queue.ts', 'src/retry.ts', 'src/list.ts', ''])
  expect(plan.tasks[0]).toMatchObject({ title: 'Queue exports in src/queue.ts', criterion: null })
  expect(JSON.stringify([plan.design.units, plan.tasks, taskBrief(plan, plan.tasks[0])])).not.toContain('queu.ts')
})

test('it gets there by way of every half-typed path that was saved', () => {
  let plan = imported()
  for (const typed of ['src/que', 'src/', 'src/queue', 'src/queue.ts'])
    plan = afterEdit(plan, 'unit.unit-1.files', files(typed, 'create src/retry.ts'))
  expect(plan.tasks).toEqual(afterEdit(imported(), 'unit.unit-1.files', MENDED).tasks)
})

test('a fix to a path that another task has already reaches this one too', () => {
  const [wrong, to] = files('src/queu.ts', 'create src/retry.ts')
  expect(paths(after(imported(), { type: 'fixPath', unitId: 'unit-1', ...wrong, to }))[0]).toBe('src/retry.ts')
})

test('a removed path leaves its task, whose brief says so, and a restore gives it back', () => {
  const before = imported()
  const plan = afterEdit(before, 'unit.unit-1.files', files('create src/retry.ts'))
  expect(paths(plan)[0]).toBe('')
  expect(taskBrief(plan, plan.tasks[0]).removedPaths).toEqual(['src/queu.ts'])
  const back = afterReport(plan, { type: 'restored', revision: 1, content: contentOf(before) })
  expect(paths(back)).toEqual(paths(before))
  expect(taskBrief(back, back.tasks[0]).removedPaths).toEqual([])
})

test('a reworded criterion rewords its task, a dropped one retires it, and a new one gets a task when asked', () => {
  const rows = [
    { id: 'criterion-1', text: 'Queue every export' },
    { id: 'new', text: 'Cancel an export' },
  ]
  const plan = afterEdit(imported(), 'unit.unit-1.criteria', rows)
  expect(liveTasks(plan.tasks).map(({ label }) => label)).toEqual(['T001', 'T003', 'T004'])
  expect(plan.tasks[0].title).toBe('Queue every export')
  expect(previewSlicing(plan).added).toMatchObject([{ criterion: 'Cancel an export', unitLabel: 'U1' }])
  const passed = afterRun(after(plan, { type: 'runGate', gate: 'deliver' }))
  const complete = after(passed, { type: 'advance', from: 'deliver' })
  expect(after(complete, { type: 'createTasks' }).tasks.map(({ label }) => label)).toEqual([
    'T001',
    'T002',
    'T003',
    'T004',
    'T05',
  ])
})

test('tasks keep their exact edges, and follow a dependency that is added to or removed from their unit', () => {
  const plan = imported()
  expect(needs(plan)).toEqual(['', '', 'task-1', 'task-1,task-2'])
  expect(plan.tasks[3].dependsOn).toEqual([])
  expect(needs(afterEdit(plan, 'unit.unit-2.dependsOn', []))[2]).toBe('')
  expect(needs(afterEdit(plan, 'unit.unit-3.dependsOn', ['unit-2']))[3]).toBe('task-3')
})

test.for([
  ['unit-2', 'exact edges'],
  ['unit-3', 'one edge for the whole unit'],
])('a task that is added to %s waits for the unit that it needs by %s, and moves no other', ([unitId]) => {
  const before = imported()
  const { criteria } = before.design.units.find(({ id }) => id === unitId)
  const plan = afterEdit(before, `unit.${unitId}.criteria`, [...criteria, { id: 'new', text: 'They are sorted' }])
  expect(needs({ ...plan, tasks: previewSlicing(plan).tasks })).toEqual([...needs(before), 'task-1,task-2'])
})

test('with no research done, the risk is shown as MEDIUM, scores 2 and warns, until its files or a person say more', () => {
  const { risk, complexity } = assess(imported())
  expect([risk.level, complexity.dimensions[2].score]).toEqual(['MEDIUM', 2])
  expect(complexity.warnings).toEqual([expect.stringContaining('The risk is missing')])
  expect(assess(afterEdit(imported(), 'unit.unit-1.files', files('src/auth/session.ts'))).risk.level).toBe('HIGH')
  const raised = assess(after(imported(), { type: 'raiseRisk', to: { level: 'CRITICAL', reason: 'It moves money' } }))
  expect([raised.risk.level, raised.complexity.dimensions[2].score, raised.complexity.warnings]).toEqual([
    'CRITICAL',
    3,
    [],
  ])
})

test('a path of which the audit could claim nothing is kept in the notes, not among the files', () => {
  const unclaimed = { ...TASKS[0], files: [{ path: 'index.ts', intent: 'modify', basis: 'verb', line: 1 }] }
  expect(imported([unclaimed]).tasks[0]).toMatchObject({
    files: { modify: [] },
    notes: expect.stringContaining('`index.ts` (modify)'),
  })
})

test('in a plan that the first release stored, a path that was mended by hand reaches its task, and the old one is noted', () => {
  const stored = structuredClone({ ...imported(), formatVersion: 1 })
  stored.design.units[0].files = MENDED
  stored.tasks[0].status = 'in-progress'
  delete stored.research.skipped
  const plan = upgradePlan(stored)
  expect(paths(plan)).toEqual(['src/queue.ts', 'src/retry.ts', 'src/list.ts', ''])
  expect(plan.tasks[0]).toMatchObject({ title: 'Queue exports in src/queue.ts', status: 'in-progress' })
  expect(plan.tasks[0].notes).toContain('src/queu.ts')
  expect([needs(plan), plan.research.skipped]).toEqual([needs(stored), true])
})
