import { expect, test } from 'vitest'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { after, afterEdit, makeDesign, makePlan, makeUnit } from '@/lib/engine/testing/make-plan'
import { previewSlicing } from './preview-slicing'
import { files } from './testing/arbitrary-units'
import { checkedAgain, slicedPlan } from './testing/sliced-plan'

const create = (plan) => after(plan, { type: 'createTasks' })
const WRITTEN = {
  title: 'Write the queue to disk',
  goal: 'One file a job.',
  notes: 'Flush first.',
  test: 'test/disk.test.ts',
  priority: 'P2',
}
const rewrite = (plan) =>
  Object.entries(WRITTEN).reduce((each, [name, value]) => afterEdit(each, `task.task-1.${name}`, value), plan)

test('a proposed task can be edited, and is created as it was edited', () => {
  const plan = rewrite(makePlan())
  expect(plan).toMatchObject({ slicing: 'unasked', tasks: [] })
  expect(previewSlicing(plan).tasks[0]).toMatchObject(WRITTEN)
  expect(create(plan).tasks[0]).toMatchObject(WRITTEN)
  expect(previewSlicing(create(plan)).tasks).toEqual(create(plan).tasks)
})

test('an edit of a proposed task follows its criterion when the order changes', () => {
  const plan = afterEdit(afterEdit(rewrite(makePlan()), 'unit.u2.dependsOn', []), 'unit.u1.dependsOn', ['u2'])
  expect(create(checkedAgain(plan)).tasks).toMatchObject([
    { unitLabel: 'U2', title: 'Export step 2' },
    { unitLabel: 'U1', ...WRITTEN },
  ])
})

test('what a person wrote in a task reopens no gate, and outlives slicing again', () => {
  const plan = rewrite(slicedPlan([makeUnit(1, { files: files('a.ts', 'test a.test.ts') })]))
  expect(lastGateSettled(plan)).toBe(true)
  const changed = afterEdit(plan, 'unit.u1.criteria', [{ id: 'c1', text: 'Reworded' }])
  expect(create(checkedAgain(changed)).tasks[0]).toMatchObject({ criterion: 'Reworded', ...WRITTEN })
})

test('an edited test path gives way when the design hands it to another task', () => {
  const design = makeDesign([makeUnit(1), makeUnit(2, { files: files('b.ts', `test ${WRITTEN.test}`) })])
  const { tasks } = previewSlicing({ ...rewrite(makePlan()), design })
  expect(tasks.map(({ test }) => test)).toEqual(['src/export/step1.test.ts', WRITTEN.test])
})

test.each([
  ['title', ' ', 'cannot be blank'],
  ['title', 'Two\nlines', 'one line'],
  ['test', '../a.test.ts', 'outside the repository'],
  ['test', 'tests/', 'one test file'],
  ['test', './src/export/step2.test.ts', 'is the test of T02'],
  ['criterion', 'Another', 'no longer in the plan'],
])('the %s “%s” is refused', (name, value, message) => {
  for (const plan of [makePlan(), slicedPlan()])
    expect(() => afterEdit(plan, `task.task-1.${name}`, value)).toThrow(message)
})

test('of two people who edit one field of a task, the second sees both texts', () => {
  const plan = afterEdit(slicedPlan(), 'task.task-1.goal', 'Theirs')
  expect(() => after(plan, { type: 'edit', field: 'task.task-1.goal', value: 'Mine', version: 0 })).toThrow(
    expect.objectContaining({
      refusal: expect.objectContaining({ code: 'stale', current: { value: 'Theirs', version: 1, by: 'Creator' } }),
    }),
  )
})
