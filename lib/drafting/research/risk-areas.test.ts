import { expect, test } from 'vitest'
import { findRiskAreas } from './risk-areas'

const confirmed = (prose, matched = []) =>
  findRiskAreas(prose, matched)
    .filter((area) => area.confirmedByEvidence)
    .map(({ area }) => area)

test.each([
  ['Let people reset a forgotten password', ['security']],
  ['Move in-memory login state to Redis', ['security']],
  ['Rate limit the public endpoints per key', ['security']],
  ['Fix an XSS in comments', ['security']],
  ['Reject a request that is not for one of the allowed hosts', ['security']],
  ['Retry a declined card three times', ['payments']],
  ['Charge teams with Stripe, and restrict the page to admins', ['security', 'payments']],
  ['Add a REST endpoint for orders', ['api-design']],
  ['Add a nullable column to the orders table', ['migrations']],
  ['Fix a race condition in the scheduler', ['complex-logic']],
  ['Deploy the worker to Kubernetes', ['infrastructure']],
])('the context of “%s” confirms %j', (prose, areas) => {
  expect(confirmed(prose)).toEqual(areas)
})

test.each([
  'Show the due date on each card',
  'Wrap the import in a database transaction',
  'Show the author of a comment',
  'Add a column to the pricing table',
  'The lexer drops the last token',
  'Keep the editor state between sessions',
  'Throttle scroll events',
  'Add a currency parameter to format_price',
  'A regex can slow down because of restrictions on backtracking',
  'Change the colour of the password field',
  'Add a stripe to the header',
  'Speed up search without touching authentication',
])('“%s” confirms nothing', (prose) => {
  expect(confirmed(prose)).toEqual([])
})

test('a word alone nominates its area and says so', () => {
  expect(findRiskAreas('Show the card', [])).toEqual([
    expect.objectContaining({
      area: 'payments',
      confirmedByEvidence: false,
      evidence: expect.stringContaining('“card”'),
    }),
  ])
})

test('a setting’s name is read as words, and quoted as it was written', () => {
  expect(findRiskAreas('Configure TRUSTED_PROXIES', [])).toMatchObject([
    { area: 'security', confirmedByEvidence: true, evidence: 'The request says “Configure TRUSTED_PROXIES”' },
  ])
})

test('a named provider is the topic of payments', () => {
  expect(findRiskAreas('Refund an invoice card payment with Stripe', [])).toMatchObject([
    { area: 'payments', confirmedByEvidence: true, topic: 'Stripe' },
  ])
})

test('matched code confirms a nominated area with its line, and no other', () => {
  const matched = [
    { path: 'src/pay.ts', startLine: 9, lines: ['', 'await stripe.paymentMethods.attach(id)', 'jwt.sign(user)'] },
  ]
  expect(findRiskAreas('Remember the last card', matched)).toEqual([
    expect.objectContaining({
      area: 'payments',
      confirmedByEvidence: true,
      evidence: expect.stringContaining('src/pay.ts:10'),
    }),
  ])
})
