import { expect, test } from 'vitest'
import { findConflicts } from './conflicts'

const reasonsFor = (...excerpts) =>
  findConflicts(excerpts.map((excerpt, at) => ({ path: `docs/${at}.md`, title: 'Doc', excerpt }))).map(
    ({ reason }) => reason,
  )

test.each([
  ['a negation', 'Guests can download invoices.', 'Guests must not download invoices.', 'rules out'],
  ['a contraction', 'Exports include deleted orders.', 'Exports don’t include deleted orders.', 'rules out'],
  ['an amount', 'An export is kept for 30 days.', 'Exports are kept for 7 days.', '30 days, the other 7 days'],
  ['a limit in another unit', 'Sessions expire after 30 minutes.', 'A session expires after 1 hour.', '30 minutes'],
  ['bounds that leave no room', 'A password has at least 12 characters.', 'A password has at most 8 characters.', '12'],
  [
    'an amount, one saying more',
    'Sessions expire after 30 minutes of inactivity.',
    'Sessions expire in 2 days.',
    '2 days',
  ],
  ['an opposite', 'A billing address is required.', 'The billing address is optional.', 'optional'],
  ['a second sentence', 'We sell hats. Invoice totals round up.', 'Invoice totals round down.', '“up”'],
])('two requirements that differ by %s conflict, in either order', (_, one, other, reason) => {
  expect(reasonsFor(one, other)).toEqual([expect.stringContaining(reason)])
  expect(reasonsFor(other, one)).toHaveLength(1)
})

test.each([
  ['agree', 'An export is kept for 7 days.', 'Exports are kept for 1 week.'],
  ['are about different people', 'Admins can download invoices.', 'Guests must not download invoices.'],
  ['are about different tiers', 'Free plans keep exports for 7 days.', 'Paid plans keep exports for 30 days.'],
  ['share only their opening', 'Exports are queued.', 'Exports do not block the page, being queued for a worker.'],
  ['give a range', 'A page lists at least 10 orders.', 'A page lists no more than 50 orders.'],
  ['say the same by a double negative', 'A billing address is not required.', 'The billing address is optional.'],
  ['count different things', 'An export file has 5 columns.', 'An export file has 100 rows.'],
  ['make an exception', 'Members can export orders.', 'Members cannot export orders of another workspace.'],
  ['give a limit for one case', 'Exports are kept for 30 days.', 'Failed exports are kept for 2 days.'],
])('two requirements that %s do not conflict', (_, one, other) => {
  expect([...reasonsFor(one, other), ...reasonsFor(other, one)]).toEqual([])
})
