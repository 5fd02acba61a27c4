import { expect, test } from 'vitest'
import { dependenciesIn } from '@/lib/engine/tasks/prerequisites'
import { criteria, files } from '@/lib/engine/tasks/testing/arbitrary-units'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { upgradePlan } from './upgrade'

/** As the first release stored it: every edge copied, and no word of where a test's name came from. */
function stored(units?) {
  const plan = slicedPlan(units)
  const tasks = plan.tasks.map(({ testBasis: _basis, ...task }) => ({
    ...task,
    title: `Old title of ${task.label}`,
    dependsOn: dependenciesIn(plan)(task),
  }))
  return structuredClone({ ...plan, formatVersion: 1, tasks })
}

test('tasks that were in step with their units stay as they were', () => {
  expect(upgradePlan(stored()).tasks).toMatchObject(stored().tasks)
})

test('tasks that were older than their units catch up, and keep their progress', () => {
  const plan = stored()
  plan.tasks[1].status = 'in-progress'
  plan.design.units = [makeUnit(2, { files: files('src/real.ts') })]
  expect(upgradePlan(plan).tasks).toMatchObject([
    {
      label: 'T02',
      status: 'in-progress',
      files: { modify: ['src/real.ts'] },
      test: 'src/real.test.ts',
      dependsOn: [],
    },
    { label: 'T01', retired: true },
  ])
})

test('a wide plan sheds its copied edges, and lists the same dependencies', () => {
  const old = stored([
    makeUnit(1, { criteria: criteria('A', 'B', 'C') }),
    makeUnit(2, { dependsOn: ['u1'], criteria: criteria('D', 'E', 'F') }),
  ])
  const plan = upgradePlan(old)
  expect(plan.tasks.flatMap(({ dependsOn }) => dependsOn)).toEqual([])
  expect(plan.tasks.map(dependenciesIn(plan))).toEqual(old.tasks.map(({ dependsOn }) => dependsOn))
})
