import fc from 'fast-check'
import { expect, test } from 'vitest'
import { approvalTimes, spansOf, TIMED_EVENTS } from './approval-times'

const HOUR = 3_600_000
const event = (hour, type, details = {}, actorName = 'Lead', planId = 'a') => ({
  planId,
  type,
  at: hour * HOUR,
  actorName,
  details,
})
const hours = (...events) => spansOf(events).map(({ kind, ms }) => `${kind} ${ms / HOUR}`)
const ask = (hour) => event(hour, 'review.requested', { reviewers: ['Lead', 'Other'] })

test('each reviewer’s approval counts once, from the latest request to them in that plan', () => {
  const approve = (hour, ...who) => event(hour, 'review.approved', {}, ...who)
  expect(hours(ask(0), approve(1, 'Lead', 'b'), approve(2), approve(3), approve(5, 'Other'))).toEqual([
    'review 2',
    'review 5',
  ])
  expect(hours(ask(0), event(1, 'review.changes-requested'), approve(2), ask(10), approve(13))).toEqual(['review 3'])
  expect(hours(ask(0), event(1, 'review.withdrawn', { reviewer: 'Lead' }), approve(2))).toEqual([])
})

test('a sign-off is not also a review, and approving oneself is no approval', () => {
  expect(hours(ask(0), event(1, 'sign-off.required'), event(4, 'sign-off.given'))).toEqual(['sign-off 3'])
  expect(hours(event(1, 'sign-off.required'), event(4, 'sign-off.given', { selfApproved: true }))).toEqual([])
})

test('each code owner’s sign-off counts', () => {
  const given = [event(2, 'sign-off.given'), event(5, 'sign-off.given', {}, 'Other')]
  expect(hours(event(1, 'sign-off.required'), ...given)).toEqual(['sign-off 1', 'sign-off 4'])
})

test('a plan is timed to its first arrival at the Tasks step', () => {
  const moves = [
    [1, 'deliver'],
    [6, 'complete'],
    [9, 'complete'],
  ].map(([hour, to]) => event(hour, 'plan.advanced', { to }))
  expect(hours(event(0, 'plan.created'), ...moves)).toEqual(['plan 6'])
})

test('the median of an even number lies between the middle two, and a band starts at its lower bound', () => {
  const { medianMs, bands } = approvalTimes(
    [200, 1, 3, 0].map((each) => ({ kind: 'review', endedAt: 0, ms: each * HOUR })),
  )
  expect([medianMs / HOUR, bands.map(({ count }) => count)]).toEqual([2, [1, 2, 0, 0, 0, 1]])
})

test('whatever is logged, the bands and the kinds each add up to the approvals', () => {
  const details = fc.constantFrom({}, { reviewers: ['Lead'], justificationId: 'j', to: 'complete' })
  const events = fc.array(fc.tuple(fc.nat(500), fc.constantFrom(...TIMED_EVENTS), details), { size: 'medium' })
  const sum = (parts) => parts.reduce((total, { count }) => total + count, 0)
  fc.assert(
    fc.property(events, (logged) => {
      const { count, bands, kinds, medianMs } = approvalTimes(spansOf(logged.map((each) => event(...each))))
      expect([sum(bands), sum(kinds), medianMs === null]).toEqual([count, count, count === 0])
    }),
    { seed: 1 },
  )
})
