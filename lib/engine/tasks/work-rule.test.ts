import { describe, expect, test } from 'vitest'
import { statusConflicts, waitingStatuses } from '@/lib/engine/publishing/held-statuses'
import { ALWAYS, awaitingSignOff, signedOff } from '@/lib/engine/reviews/testing/reviewed'
import { checkedAgain, slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterEdit, afterReport, COMMIT, CREATOR, makeUnit, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { TASK_STATUSES } from './task'
import { graphOf } from './task-graph'

const AGENT = { id: CREATOR.id, name: 'CI (Creator’s token)', tokenId: 'token-1' }
const OTHER_AGENT = { id: CREATOR.id, name: 'Laptop (Creator’s token)', tokenId: 'token-2' }

const chain = () => slicedPlan([makeUnit(1), makeUnit(2, { dependsOn: ['u1'] }), makeUnit(3, { dependsOn: ['u2'] })])
const mark = (plan, number, status, given = {}, more = {}) =>
  after(plan, { type: 'setTaskStatus', taskId: `task-${number}`, status, reason: 'So it is.', ...more }, given)
const assign = (plan, assigneeId) => after(plan, { type: 'assignTask', taskId: 'task-1', assigneeId })
const claim = (plan, actor, more = {}) =>
  after(plan, { type: 'claimNextTask', claimId: `claim-${plan.revision}`, ...more }, { actor })
const pushed = (plan, found, given = {}) => {
  const statuses = Object.entries(found).map(([number, status]) => ({ taskId: `task-${number}`, status }))
  const report = { type: 'branchRead', branch: 'main', commit: COMMIT, statuses, editedPaths: [], faults: [] }
  return afterReport(plan, report, given)
}
const statuses = (plan) => plan.tasks.map(({ status }) => status)
const ready = (plan) => [...graphOf(plan).ready]

describe.each([
  {
    due: 'the last gate',
    given: {},
    start: slicedPlan,
    hold: (plan) => afterEdit(plan, 'design.approach', 'Use a table.'),
    lift: checkedAgain,
    why: 'due again',
  },
  {
    due: 'a sign-off',
    given: ALWAYS,
    start: () => after(signedOff(awaitingSignOff()), { type: 'createTasks' }, ALWAYS),
    hold: (plan) => afterEdit(plan, 'design.rolloutNotes', 'At once.', ALWAYS),
    lift: signedOff,
    why: 'waits for its sign-off',
  },
])('while $due is due', ({ given, start, hold, lift, why }) => {
  test('nothing is ready, and neither a person nor a token moves a task', () => {
    expect(ready(hold(start()))).toEqual([])
    const held = hold(claim(start(), AGENT))
    for (const actor of [CREATOR, AGENT]) {
      for (const status of TASK_STATUSES.filter((each) => each !== 'in-progress'))
        expect(() => mark(held, 1, status, { ...given, actor }, { outOfOrder: true })).toThrow(why)
      const step = { type: 'tickStep', taskId: 'task-1', step: 'Red', done: true }
      expect(() => after(held, step, { ...given, actor })).toThrow(why)
    }
  })

  test('ticks from git wait, and are taken once it is settled', () => {
    const held = pushed(pushed(hold(start()), { 1: 'in-progress' }, given), { 2: 'completed', 1: 'completed' }, given)
    expect(statuses(held)).toEqual(['not-started', 'not-started'])
    expect([waitingStatuses(held).length, statusConflicts(held).length]).toEqual([2, 0])
    const accept = { type: 'settleStatus', taskId: 'task-1', status: 'completed', accept: true }
    expect(() => after(held, accept, given)).toThrow(why)
    expect(statuses(lift(held))).toEqual(['completed', 'completed'])
    expect(lift(held).publishing.heldStatuses).toEqual([])
  })

  test('a waiting tick that is cleared in git is withdrawn', () => {
    const held = pushed(pushed(hold(start()), { 1: 'completed' }, given), { 1: 'unticked' }, given)
    expect(statuses(lift(held))).toEqual(['not-started', 'not-started'])
  })
})

test('going out of order takes a person’s word, is recorded, and frees nothing', () => {
  expect(() => mark(chain(), 2, 'completed')).toThrow('T02 comes after T01, which is not finished.')
  expect(() => mark(chain(), 2, 'completed', { actor: AGENT }, { outOfOrder: true })).toThrow('comes after T01')
  const plan = mark(chain(), 2, 'completed', {}, { outOfOrder: true })
  expect(plan.tasks[1].outOfOrder.by).toEqual(CREATOR)
  expect(ready(plan)).toEqual(['task-1'])
  expect(() => mark(plan, 3, 'in-progress')).toThrow('T03 comes after T01')
  expect(ready(mark(plan, 1, 'completed'))).toEqual(['task-3'])
})

test('skipping a task frees nothing whose earlier prerequisites are open', () => {
  expect(ready(mark(chain(), 2, 'skipped'))).toEqual(['task-1'])
})

test('the choice is asked for once, and again after a reset', () => {
  const started = mark(chain(), 2, 'in-progress', {}, { outOfOrder: true })
  expect(statuses(mark(started, 2, 'completed'))[1]).toBe('completed')
  expect(() => mark(mark(started, 2, 'not-started'), 2, 'completed')).toThrow('comes after T01')
})

test('a tick from git that is out of order waits for the earlier task, or for a person', () => {
  const plan = pushed(chain(), { 2: 'completed' })
  expect(statuses(plan)[1]).toBe('not-started')
  expect(statuses(mark(plan, 1, 'completed'))).toEqual(['completed', 'completed', 'not-started'])
  const accept = { type: 'settleStatus', taskId: 'task-2', status: 'completed', accept: true, outOfOrder: true }
  expect(after(plan, accept).tasks[1]).toMatchObject({ status: 'completed', outOfOrder: { by: CREATOR } })
})

test('a waiting tick becomes a conflict once the board changes that task', () => {
  const plan = mark(mark(pushed(chain(), { 2: 'completed' }), 2, 'blocked'), 1, 'completed')
  expect(statusConflicts(plan)).toMatchObject([{ taskId: 'task-2' }])
})

test.each([
  ['a teammate’s', () => mark(assign(chain(), TEAMMATE.id), 1, 'in-progress'), 'belongs to Teammate'],
  ['one since given to another', () => assign(claim(chain(), AGENT), TEAMMATE.id), 'belongs to Teammate'],
  ['another token’s', () => claim(chain(), OTHER_AGENT), 'belongs to Laptop'],
  ['one that a person skipped', () => mark(chain(), 1, 'skipped'), 'only a person'],
])('a token cannot reset, take or complete %s', (_, arrange, why) => {
  for (const status of ['not-started', 'for-review', 'completed'])
    expect(() => mark(arrange(), 1, status, { actor: AGENT })).toThrow(why)
  const step = { type: 'tickStep', taskId: 'task-1', step: 'Refactor', done: true }
  expect(() => after(arrange(), step, { actor: AGENT })).toThrow(why)
})

test('a token reports on its owner’s task, but does not undo their work', () => {
  const plan = mark(chain(), 1, 'in-progress')
  expect(mark(plan, 1, 'completed', { actor: AGENT }).tasks[0]).toMatchObject({ assignee: CREATOR })
  expect(() => mark(plan, 1, 'not-started', { actor: AGENT })).toThrow('did not claim T01')
})

test('a claim that is given back is nobody’s, or its owner’s again', () => {
  const givenBack = (plan) => mark(claim(plan, AGENT), 1, 'not-started', { actor: AGENT }).tasks[0].assignee
  expect([givenBack(chain()), givenBack(assign(chain(), CREATOR.id))]).toEqual([undefined, CREATOR])
})

test('a claim that resumes takes no second task', () => {
  const plan = claim(slicedPlan([makeUnit(1), makeUnit(2)]), AGENT, { resume: true })
  expect(claim(plan, AGENT, { resume: true })).toEqual(plan)
  expect(statuses(claim(plan, OTHER_AGENT, { resume: true }))).toEqual(['in-progress', 'in-progress'])
})
