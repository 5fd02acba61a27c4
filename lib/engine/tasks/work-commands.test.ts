import fc from 'fast-check'
import { expect, test } from 'vitest'
import { after, afterEdit, commandContext, CREATOR, makePlan, makeUnit, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { assignmentItems } from '@/lib/engine/inbox/items-of'
import { claimedTask } from './next-task'
import { sliceUnits } from './slice-units'
import { stepsDoneOf } from './task'
import { arbitraryUnits, criteria, files, SEEDED } from './testing/arbitrary-units'
import { checkedAgain, slicedPlan } from './testing/sliced-plan'

const assign = (plan, taskId, assigneeId) => after(plan, { type: 'assignTask', taskId, assigneeId })
const mark = (plan, taskId, status, reason?) => after(plan, { type: 'setTaskStatus', taskId, status, reason })
const tick = (plan, step, done = true) => after(plan, { type: 'tickStep', taskId: 'task-1', step, done })
const claim = (plan, claimId = 'claim', actor = CREATOR) => after(plan, { type: 'claimNextTask', claimId }, { actor })
const claimed = (plan, actor = CREATOR) => claimedTask(claim(plan, 'next', actor), 'next').label
const progress = ({ tasks: [task] }) => `${task.status} ${stepsDoneOf(task)}`
const reworded = (plan) => afterEdit(plan, 'unit.u1.criteria', [{ id: 'c1', text: 'Reworded' }])
const sideBySide = () => slicedPlan([makeUnit(1), makeUnit(2), makeUnit(3)])

test('a task goes to a member, can be taken back, and never goes to a stranger', () => {
  const plan = assign(slicedPlan(), 'task-1', TEAMMATE.id)
  expect(plan.tasks[0].assignee).toEqual(TEAMMATE)
  expect(assign(plan, 'task-1', null).tasks).toEqual(slicedPlan().tasks)
  expect(() => assign(plan, 'task-1', 'stranger')).toThrow('only to a member')
})

test('an assignment waits in the inbox until the task is done, unless one took it oneself', () => {
  const waits = (plan) => assignmentItems(plan, commandContext())
  const plan = assign(assign(slicedPlan(), 'task-1', TEAMMATE.id), 'task-2', CREATOR.id)
  expect(waits(plan)).toMatchObject([
    { on: [TEAMMATE.id], by: CREATOR, summary: `assigned T01 to Teammate: ${plan.tasks[0].title}` },
  ])
  expect(waits(mark(plan, 'task-1', 'completed'))).toEqual([])
})

test('slicing again keeps the assignee and the ticked steps of a reworded criterion', () => {
  const plan = tick(assign(slicedPlan(), 'task-1', TEAMMATE.id), 'Red')
  expect(after(checkedAgain(reworded(plan)), { type: 'createTasks' }).tasks[0]).toMatchObject({
    id: 'task-1',
    criterion: 'Reworded',
    assignee: TEAMMATE,
    stepsDone: 1,
  })
})

test('both halves of a split stay with the assignee, and only the first keeps its steps', () => {
  const parts = ['First half', 'Second half']
  const plan = after(tick(slicedPlan(), 'Red'), { type: 'splitCriterion', unitId: 'u1', criterionId: 'c1', parts })
  expect(plan.tasks.map((task) => [task.assignee, stepsDoneOf(task)])).toEqual([
    [CREATOR, 1],
    [CREATOR, 0],
    [undefined, 0],
  ])
})

test('Red starts a task and gives it to whoever ticked, and Refactor completes it', () => {
  const red = tick(slicedPlan(), 'Red')
  expect(red.tasks[0].assignee).toEqual(CREATOR)
  expect([red, tick(red, 'Green'), tick(tick(red, 'Green'), 'Refactor')].map(progress)).toEqual([
    'in-progress 1',
    'in-progress 2',
    'completed 3',
  ])
})

test('steps stay in order: a tick takes the earlier ones along, and clearing takes the later ones', () => {
  expect(progress(tick(slicedPlan(), 'Green'))).toBe('in-progress 2')
  expect(progress(tick(tick(slicedPlan(), 'Refactor'), 'Green', false))).toBe('in-progress 1')
})

test('steps follow the status, and ticking them leaves a task in review', () => {
  const done = mark(slicedPlan(), 'task-1', 'completed')
  expect([done, mark(done, 'task-1', 'in-progress'), mark(done, 'task-1', 'not-started')].map(progress)).toEqual([
    'completed 3',
    'in-progress 2',
    'not-started 0',
  ])
  expect(progress(mark(done, 'task-1', 'for-review'))).toBe('for-review 3')
  expect(progress(tick(mark(slicedPlan(), 'task-1', 'for-review'), 'Refactor'))).toBe('for-review 3')
})

test('a claim starts the next ready task, and sending it again takes no second one', () => {
  const plan = claim(sideBySide())
  expect(claimedTask(plan, 'claim')).toMatchObject({ label: 'T01', status: 'in-progress', assignee: CREATOR })
  expect(claim(plan)).toEqual(plan)
  expect(() => claim(plan, 'claim', TEAMMATE)).toThrow('Someone else has used that claim id')
})

test('a claim takes one’s own task first, and never another member’s', () => {
  const plan = assign(assign(sideBySide(), 'task-1', TEAMMATE.id), 'task-3', CREATOR.id)
  expect(claimed(plan)).toBe('T03')
  expect(claimed(claim(plan))).toBe('T02')
})

test('the task of someone who has left can be claimed', () => {
  const plan = assign(slicedPlan(), 'task-1', TEAMMATE.id)
  const next = after(plan, { type: 'claimNextTask', claimId: 'next' }, { approverIds: [CREATOR.id] })
  expect(next.tasks[0].assignee).toEqual(CREATOR)
})

test('a claim goes by priority, then the critical path', () => {
  expect(claimed(slicedPlan([makeUnit(1, { stage: 2 }), makeUnit(2)]))).toBe('T02')
  expect(claimed(slicedPlan([makeUnit(1), makeUnit(2), makeUnit(3, { dependsOn: ['u2'] })]))).toBe('T02')
})

test('a claim keeps clear of a file that someone else is working in', () => {
  const plan = claim(slicedPlan([makeUnit(1, { criteria: criteria('A', 'B'), files: files('a.ts') }), makeUnit(2)]))
  expect([claimed(plan), claimed(plan, TEAMMATE)]).toEqual(['T02', 'T03'])
})

test('a claim that gets nothing says why', () => {
  expect(() => claim(makePlan())).toThrow('no tasks yet')
  expect(() => claim(mark(slicedPlan(), 'task-1', 'blocked', 'No access'))).toThrow('No task is free')
  expect(() => claim(mark(mark(slicedPlan(), 'task-1', 'completed'), 'task-2', 'skipped', 'Not needed'))).toThrow(
    'Every task',
  )
})

test('while the last gate is due, nothing is claimed and no first step is ticked', () => {
  expect(() => claim(reworded(slicedPlan()))).toThrow('due again')
  expect(() => tick(reworded(slicedPlan()), 'Red')).toThrow('due again')
})

test('claiming and completing works through any plan, each task once and after what it depends on', () => {
  const base = slicedPlan()
  fc.assert(
    fc.property(arbitraryUnits(), (units) => {
      let plan = { ...base, tasks: sliceUnits({ units, risks: [], testExamples: [] }) }
      const done = []
      while (done.length < plan.tasks.length) {
        plan = claim(plan, `claim-${done.length}`, done.length % 2 ? CREATOR : TEAMMATE)
        const { id, dependsOn } = claimedTask(plan, `claim-${done.length}`)
        expect(done).toEqual(expect.arrayContaining(dependsOn))
        expect(done).not.toContain(id)
        done.push(id)
        plan = mark(plan, id, 'completed')
      }
    }),
    { ...SEEDED, numRuns: 20 },
  )
})
