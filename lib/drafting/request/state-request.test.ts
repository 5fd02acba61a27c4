import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { stateRequest } from './state-request'

describe('one sentence gives an observable criterion in its own words', () => {
  test.each([
    ['Hide the trash button during collaboration', 'The trash button is hidden during collaboration'],
    ['Please sort invoices by date.', 'Invoices are sorted by date'],
    ['Let admins export orders as CSV', 'Admins can export orders as CSV'],
    ['Allow a URL with a blank path to take parameters', 'A URL with a blank path can take parameters'],
    ['Let the routes command print JSON', 'The routes command can print JSON'],
    ['Let the session cookie be partitioned', 'The session cookie can be partitioned'],
    ['Add a search box to the orders page', 'The orders page has a search box'],
    ['Add support for WebP images', 'WebP images are supported'],
    ['Make the timeout configurable', 'The timeout is configurable'],
    ['encode: don’t compress fonts', 'Fonts are not compressed'],
    ['Retry a failed download three times', 'A failed download is retried three times'],
    ['Fix a crash when the cart is empty', 'The crash no longer occurs when the cart is empty'],
    ['Fix the wrong total in the cart', 'The total is no longer wrong in the cart'],
    ['Export fails when the file is not found', 'Export no longer fails when the file is not found'],
    ["The search doesn't find archived plans", 'The search finds archived plans'],
    ['Users should be able to undo a delete', 'Users can undo a delete'],
    ['Dark mode', 'Dark mode is available'],
    ['Dark mode for the share page', 'Dark mode is available for the share page'],
    ['As an admin, I want to pin my reports', 'An admin can pin their reports'],
    ['Import gives "file is not valid" for links', 'Import gives "file is not valid" for links'],
    ['Sessions survive a restart', 'Sessions survive a restart'],
    ['Log exceptions handled in a signal', 'Log exceptions handled in a signal'],
    ['Fix live binding of default exports', 'Live binding of default exports works'],
    ['Fix `find_root` for namespace packages', '`find_root` works for namespace packages'],
    ['Fix pagination when the list is empty', 'Pagination works when the list is empty'],
    ['Fix the download links', 'The download links work'],
    ['Fix duplicate uploads on a retry', 'The duplicate uploads on a retry no longer occur'],
    ['Fix data loss after a restart', 'The data loss no longer occurs after a restart'],
    ['Fix clock skew when a job resumes', 'The problem with clock skew no longer occurs when a job resumes'],
    ['TypeError in the cart', 'A test of “TypeError in the cart” fails before the change and passes after it'],
    ['Add a currency parameter to format_price', 'format_price accepts a currency parameter'],
    ['add overwrite option to `cart.save`', '`cart.save` accepts an overwrite option'],
    ['Parse and validate the coupon', 'The coupon is parsed and validated'],
    ['Hide orders that have no lines', 'Orders that have no lines are hidden'],
    ['Warn buyers that the cart is full', 'Warn buyers that the cart is full'],
    ['Handle names with an apostrophe when sorting', 'Names with an apostrophe are handled when sorting'],
    ['Don’t list orders with no lines', 'Orders with no lines are not listed'],
    ['Don’t choke on an empty cart', 'The code does not choke on an empty cart'],
    ['Check totals against the ledger', 'Totals are checked against the ledger'],
    ['Keep the search working when the index is stale', 'The search keeps working when the index is stale'],
    ['Avoid a second charge', 'A second charge is avoided'],
    ['Archive every paid order', 'Every paid order is archived'],
    ['Refresh the rates every hour', 'The rates are refreshed every hour'],
    ['Memoize the tax rates', 'The tax rates are memoized'],
    ['Re-send the receipt', 'The receipt is re-sent'],
    ['Sortable report columns', 'Report columns are sortable'],
    ['Unreadable report columns', 'Unreadable report columns'],
    ['Checkout: Hide the coupon box', 'The coupon box is hidden'],
    ['Hide the coupon box (fix #12) (#14)', 'The coupon box is hidden'],
    ['Postage for large parcels uses the higher rate', 'Postage for large parcels uses the higher rate'],
    ['請求書をPDFで保存できるようにする。', '請求書をPDFで保存できるようにする'],
    ['Добавить экспорт заказов', 'Добавить экспорт заказов'],
  ])('%s', (request, criterion) => {
    expect(stateRequest(request)).toMatchObject({ problem: request, criteria: [criterion], additionalContext: '' })
  })
})

test('two instructions, or a purpose, give a criterion each', () => {
  expect(stateRequest('Charge teams monthly, and restrict the billing page to admins').criteria).toEqual([
    'Teams are charged monthly',
    'The billing page is restricted to admins',
  ])
  expect(stateRequest('Cache avatars so that the board loads in a second').criteria).toEqual([
    'Avatars are cached',
    'The board loads in a second',
  ])
})

test('the intended behaviour does not repeat a headline that leads its list', () => {
  const request = 'Cache avatars. The cache should be small. A purge should empty it. Old entries should expire.'
  const { intendedBehavior, criteria } = stateRequest(request)
  expect(criteria).toHaveLength(4)
  expect(intendedBehavior.match(/Avatars are cached/g)).toHaveLength(1)
})

test('a list gives the criteria', () => {
  const request = 'Lock accounts.\n\n- An account locks after five failures\n- An admin can unlock an account'
  expect(stateRequest(request)).toMatchObject({
    problem: 'Lock accounts.',
    criteria: ['An account locks after five failures', 'An admin can unlock an account'],
    additionalContext: '',
  })
})

test('stated acceptance criteria outrank other lists', () => {
  const request =
    'Share links\n\n- old idea one\n- old idea two\n\n## Acceptance criteria\n- [ ] A link expires after a day'
  expect(stateRequest(request).criteria).toEqual(['A link expires after a day'])
})

test('the housekeeping of a squashed pull request is no criterion', () => {
  const request = 'feat: hide the trash button\n\n* feat: hide the trash button\n\n* pointer events none\n\n* fix typo'
  expect(stateRequest(request).criteria).toEqual(['The trash button is hidden'])
})

test('a list of workarounds or tickets is background, and a sentence can give the expected behaviour', () => {
  const request = [
    'Allow several coupons',
    'Expected behaviour is to apply every coupon in turn.',
    'Shops have found workarounds:\n- splitting the order in two\n- refunding the difference by hand',
  ]
  expect(stateRequest(request.join('\n\n'))).toMatchObject({
    intendedBehavior: 'Every coupon is applied in turn.',
    criteria: ['Every coupon is applied in turn'],
  })
  expect(stateRequest(`Hide the coupon box\n\n${request[2]}`).criteria).toEqual(['The coupon box is hidden'])
})

test('a wanted list after a background one still counts', () => {
  const request = 'Coupons\n\nWe tried:\n- one big coupon\n\nWanted:\n- Coupons stack up\n- A coupon expires'
  expect(stateRequest(request).criteria).toEqual(['Coupons stack up', 'A coupon expires'])
})

test.each([
  ['what goes wrong', 'The buyer would see a blank where the coupon box should be.'],
  ['the way to mend it', 'Copy the coupon box first to avoid a second render.'],
  ['a sentence that leans on another', 'Other shops can reuse this box.'],
  ['what people need', 'Buyers need to reach the total sooner.'],
  ['what people cannot find out', 'Buyers cannot tell which box is for coupons.'],
  ['a note about tests', '- Add tests for the coupon box\n- Add docs for the coupon box'],
])('%s is no criterion', (_, body) => {
  expect(stateRequest(`Hide the coupon box\n\n${body}`).criteria).toEqual(['The coupon box is hidden'])
})

test('a bug report gives its expected behaviour, and neither its steps nor its trace', () => {
  const request = [
    'Text is cut off',
    '<!-- Please describe what should happen -->',
    '**Steps to reproduce**\n1. Type a long label\n2. Change the font',
    '```\nTypeError: width should be a number\n  at fit (src/fit.ts:3)\n```',
    'Expected: The box grows to fit the text.',
    'Actual: The last line is clipped.',
    '### Environment\n- Safari 17 on macOS',
  ].join('\n\n')
  expect(stateRequest(request)).toMatchObject({
    problem: 'Text is cut off. The last line is clipped.',
    intendedBehavior: 'The box grows to fit the text.',
    criteria: ['The box grows to fit the text'],
  })
})

test('a long request is kept whole beside a problem of at most 500 characters', () => {
  const request = `Speed up ${'the very slow nightly report '.repeat(40)}today`
  const { problem, additionalContext } = stateRequest(request)
  expect(problem.length).toBeLessThanOrEqual(500)
  expect(additionalContext).toBe(request)
})

test('any request with a letter in it has a problem, a behaviour and a criterion', () => {
  const pieces = fc.constantFrom(
    'Add ',
    'fix ',
    'let ',
    'to ',
    'the ',
    '\n',
    '\n- ',
    '```',
    'Expected:',
    '`',
    '. ',
    '# ',
    'should ',
    '日本語',
    '😀',
    'so that ',
  )
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, fc.string()), { maxLength: 30 }), (parts) => {
      const { problem, intendedBehavior, criteria } = stateRequest(`${parts.join('')}x`)
      expect(problem.length).toBeLessThanOrEqual(500)
      for (const text of [problem, intendedBehavior, criteria[0] ?? '']) expect(text.trim()).not.toBe('')
    }),
    { seed: 7, numRuns: 500 },
  )
})

test.each([
  ['A task has no size. Let members estimate tasks in points.', ['Members can estimate tasks in points']],
  ['People forget reviews. Teams have to chase them. Snooze every reminder.', ['Snooze every reminder']],
  ['Plans cannot be copied. Members should be able to copy a plan.', ['Members can copy a plan']],
  ['The board is slow. Paginate the board.', ['The board is no longer slow', 'The board is paginated']],
  ['The board crashes. Open a plan. Close the drawer.', ['The board no longer crashes']],
  ['url_for drops the anchor. Fix it.', ['url_for no longer drops the anchor']],
])('what comes before the ask is not promised: %s', (request, criteria) => {
  expect(stateRequest(request)).toMatchObject({ problem: request, criteria })
})

test.each([
  '\n\nDone when:\n- A pin survives a reload\n- A viewer sees no pin',
  '\n\n## Acceptance criteria\n\n1. A pin survives a reload.\n2. A viewer sees no pin.',
  '\n**Done when**\n- [ ] A pin survives a reload\n- [ ] A viewer sees no pin',
  ' Done when: a pin survives a reload; a viewer sees no pin.',
])('a list of criteria is given once: %j', (list) => {
  expect(stateRequest(`Plans sink. Let members pin a plan.${list}`)).toEqual({
    problem: 'Plans sink. Let members pin a plan.',
    intendedBehavior: 'Members can pin a plan.',
    criteria: ['A pin survives a reload', 'A viewer sees no pin'],
    additionalContext: '',
  })
})

test('criteria past the third, and whatever else a request says, are kept', () => {
  const list = 'Done when:\n- Pins sort first\n- Pins are shared\n- Pins show a mark\n- Pins expire'
  expect(stateRequest(`Let members pin a plan\n${list}\nOut of scope:\n- Pinned tasks`)).toMatchObject({
    intendedBehavior: 'Members can pin a plan.\n\n- Pins expire',
    additionalContext: 'Let members pin a plan\nOut of scope:\n- Pinned tasks',
  })
})
