import { expect, test } from 'vitest'
import { inboxItemsOf } from '@/lib/engine/inbox/items-of'
import type { Plan } from '@/lib/engine/plan/plan'
import { ALWAYS, awaitingSignOff, signedOff } from '@/lib/engine/reviews/testing/reviewed'
import { after, afterRun, commandContext, makeUnit, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { lacksTasks } from './preview-slicing'
import { files } from './testing/arbitrary-units'
import { slicedPlan } from './testing/sliced-plan'
import { holdOnWork } from './work-rule'

const criterion = 'A torn queue file is set aside'
const proposed = (plan: Plan, changes = {}, given = {}) =>
  after(plan, { type: 'proposeWork', unitId: 'u1', criterion, reason: 'It stops the start.', ...changes }, given)
const decided = (plan: Plan, accept = true, given = {}) =>
  after(
    plan,
    { type: 'decideProposedWork', proposalId: plan.proposedWork.at(-1).id, accept },
    { actor: TEAMMATE, ...given },
  )

test('a proposal changes nothing and holds nothing until it is accepted, and a declined one never does', () => {
  const before = slicedPlan()
  const waiting = proposed(before)
  expect(inboxItemsOf(waiting, commandContext())).toMatchObject([{ kind: 'proposed-work', on: ['creator'] }])
  const declined = decided(waiting, false)
  for (const plan of [waiting, declined])
    expect([plan.design, plan.tasks, plan.gates]).toEqual([before.design, before.tasks, before.gates])
  expect(inboxItemsOf(declined, commandContext())).toEqual([])
  expect(() => decided(declined)).toThrow('Teammate has already decided')
})

test('accepting adds a task with the files named, and work goes on once the gates have run by themselves', () => {
  const plan = decided(
    proposed(slicedPlan([makeUnit(1, { files: files('modify a.ts', 'modify b.ts') })]), {
      files: files('modify ./b.ts'),
    }),
  )
  expect(plan.tasks).toMatchObject([
    { label: 'T01', files: { modify: ['a.ts', 'b.ts'] } },
    { label: 'T02', unitId: 'u1', files: { modify: ['b.ts'] } },
  ])
  expect(holdOnWork(plan)).toContain('due again')
  expect(holdOnWork(afterRun(afterRun(plan)))).toBeNull()
})

test('work on other files gets a unit of its own, after the one that makes them, and leaves the other tasks alone', () => {
  const before = slicedPlan([makeUnit(1), makeUnit(2, { files: files('create made.ts') })])
  const plan = decided(proposed(before, { files: files('create new.ts', 'modify made.ts') }))
  expect(plan.design.units[2]).toMatchObject({ name: criterion, dependsOn: ['u2'] })
  expect(plan.tasks.slice(0, 2)).toEqual(before.tasks)
  expect(plan.tasks[2].files).toEqual({ create: ['new.ts'], modify: ['made.ts'], delete: [] })
})

test('work that would be split waits for Update tasks', () => {
  const wide = makeUnit(1, { files: files(...[1, 2, 3, 4, 5, 6].map((number) => `modify f${number}.ts`)) })
  expect(lacksTasks(decided(proposed(slicedPlan([wide]))))).toBe(true)
})

test('accepting is no way round the sign-off', () => {
  const signed = after(signedOff(awaitingSignOff()), { type: 'createTasks' }, ALWAYS)
  const plan = afterRun(afterRun(decided(proposed(signed, {}, ALWAYS), true, ALWAYS), {}, ALWAYS), {}, ALWAYS)
  expect(holdOnWork(plan)).toContain('waits for its sign-off')
  expect(holdOnWork(signedOff(plan))).toBeNull()
})

test('a criterion that the plan has, or a file outside the repository, is refused', () => {
  expect(() => proposed(slicedPlan(), { criterion: 'step 2 of an export is kept after a restart.' })).toThrow(
    'U2 has this',
  )
  expect(() => proposed(slicedPlan(), { files: files('create ../a.ts') })).toThrow('outside the repository')
})
