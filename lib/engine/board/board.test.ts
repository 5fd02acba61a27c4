import { afterEach, expect, test, vi } from 'vitest'
import { summarize } from '@/lib/engine/plan/summary'
import { reviewed } from '@/lib/engine/reviews/testing/reviewed'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { after, afterRun, CREATOR, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { dayAt, dayInWords, isOverdue } from './target-date'

afterEach(() => vi.unstubAllEnvs())

test('a plan’s column follows the state of its work', () => {
  const ask = { type: 'requestReview', reviewerIds: [TEAMMATE.id] }
  const blocked = afterRun(after(makePlan('deliver'), { type: 'advance', from: 'deliver' }), { confidence: 'LOW' })
  const ready = slicedPlan()
  const begun = after(ready, { type: 'setTaskStatus', taskId: ready.tasks[0].id, status: 'in-progress' })
  const expected = {
    planning: [
      makePlan('discover'),
      blocked,
      reviewed(makePlan(), 'changes'),
      after(begun, { type: 'revisit', phase: 'develop' }),
    ],
    review: [after(makePlan('develop'), ask), after(blocked, { type: 'justify', gate: 'deliver', reason: 'New.' })],
    ready: [makePlan(), ready, reviewed(makePlan(), 'approved')],
    building: [begun, after(begun, ask)],
    done: [after(begun, { type: 'end', as: 'done' })],
  }
  for (const [state, plans] of Object.entries(expected))
    expect(plans.map((plan) => summarize(plan, {}).workState)).toEqual(plans.map(() => state))
})

test('a plan starts as its author’s, and triage reopens no check and ends no approval', () => {
  const before = reviewed(makePlan(), 'approved')
  expect(before).toMatchObject({ ownerId: CREATOR.id, priority: 'none', targetDate: null })
  const commands = [
    { type: 'setOwner', ownerId: TEAMMATE.id },
    { type: 'setPriority', priority: 'high' },
    { type: 'setTargetDate', targetDate: '2028-02-29' },
  ]
  const plan = [...commands, ...commands].reduce((each, command) => after(each, command), before)
  expect(plan).toMatchObject({ revision: before.revision + 3, gates: before.gates, reviewing: before.reviewing })
  expect(() => after(plan, { type: 'setOwner', ownerId: 'viewer' })).toThrow('Only a member')
})

test.for(['Pacific/Kiritimati', 'UTC', 'Pacific/Pago_Pago'])('a target date is the same day in %s', (zone) => {
  vi.stubEnv('TZ', zone)
  const plan = { status: 'open', targetDate: '2027-01-01' }
  expect([dayInWords('2027-01-01'), dayInWords('2027-01-01', '2027-06-01')]).toEqual(['Jan 1, 2027', 'Jan 1'])
  expect(isOverdue(plan, dayAt(Date.parse('2027-01-01T23:59:59Z')))).toBe(false)
  expect(isOverdue(plan, dayAt(Date.parse('2027-01-02T00:00:00Z')))).toBe(true)
  expect(isOverdue({ ...plan, status: 'done' }, '2027-06-01')).toBe(false)
})
