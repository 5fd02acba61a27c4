import fc from 'fast-check'
import { expect, test } from 'vitest'
import { stateRequest } from './state-request'

test.each([
  'Hide the trash button during collaboration',
  'Let the cors middleware accept a list of origins',
  'Users should be able to undo a delete',
  'As an admin, I want to pin my reports',
  'Fix a crash when the cart is empty',
  'Cache avatars so that the board loads in a second',
  'Import gives "file is not valid" for links',
  'Dark mode',
  'Добавить экспорт заказов',
])('“%s” is its own criterion', (request) => {
  expect(stateRequest(request)).toMatchObject({ problem: request, criteria: [request], additionalContext: '' })
})

test.each([
  ['Please sort invoices by date.', 'Sort invoices by date'],
  ['Checkout: Hide the coupon box (fix #12) (#14)', 'Hide the coupon box'],
  ['Export fails when the file is not found', 'Fix “Export fails when the file is not found”'],
  ['TypeError in the cart', 'Fix “TypeError in the cart”'],
])('“%s” keeps its words', (request, criterion) => {
  expect(stateRequest(request).criteria).toEqual([criterion])
})

test.each([
  ['Add a limiter. The limiter is off by default.', ['Add a limiter', 'The limiter is off by default']],
  ['Export invoices as CSV. Today invoices are copied by hand. Accountants like it.', ['Export invoices as CSV']],
  ['Show the total in the list. Buyers cannot see it today.', ['Show the total in the list']],
])('the criteria of “%s” are the sentences that ask for something', (request, criteria) => {
  expect(stateRequest(request).criteria).toEqual(criteria)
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
  expect(stateRequest(request).criteria).toEqual(['Hide the trash button'])
})

test('a list of workarounds or tickets is background, and a sentence can give the expected behavior', () => {
  const request = [
    'Allow several coupons',
    'Expected behavior is to apply every coupon in turn.',
    'Shops have found workarounds:\n- splitting the order in two\n- refunding the difference by hand',
  ]
  expect(stateRequest(request.join('\n\n'))).toMatchObject({
    intendedBehavior: 'Apply every coupon in turn.',
    criteria: ['Apply every coupon in turn'],
  })
  expect(stateRequest(`Hide the coupon box\n\n${request[2]}`).criteria).toEqual(['Hide the coupon box'])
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
  expect(stateRequest(`Hide the coupon box\n\n${body}`).criteria).toEqual(['Hide the coupon box'])
})

test('a bug report gives its expected behavior, and neither its steps nor its trace', () => {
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

test('a label in bold needs no colon', () => {
  const request = 'Text is cut off\n\n**Expected Behavior** The box grows to fit.'
  expect(stateRequest(request).criteria).toEqual(['The box grows to fit'])
})

test('a long request is kept whole beside a problem of at most 500 characters', () => {
  const request = `Speed up ${'the very slow nightly report '.repeat(40)}today`
  const { problem, additionalContext } = stateRequest(request)
  expect(problem.length).toBeLessThanOrEqual(500)
  expect(additionalContext).toBe(request)
})

test('any request with a letter in it has a problem, a behavior and a criterion', () => {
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
  ['A task has no size. Let members estimate tasks in points.', ['Let members estimate tasks in points']],
  ['People forget reviews. Teams have to chase them. Snooze every reminder.', ['Snooze every reminder']],
  ['Plans cannot be copied. Members should be able to copy a plan.', ['Members should be able to copy a plan']],
  ['The board is slow. Paginate the board.', ['Paginate the board']],
  ['Remove broken links', ['Remove broken links']],
  ['Leave broken docks out of the count', ['Leave broken docks out of the count']],
  ['Export broken on Safari', ['Fix “Export broken on Safari”']],
  ['Export broken since 2.0', ['Fix “Export broken since 2.0”']],
  ['The board crashes. Open a plan. Close the drawer.', ['Fix “The board crashes”']],
  ['url_for drops the anchor. Fix it.', ['Fix “url_for drops the anchor”']],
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
    intendedBehavior: 'Let members pin a plan.',
    criteria: ['A pin survives a reload', 'A viewer sees no pin'],
    additionalContext: '',
  })
})

test('whatever else a request says is kept', () => {
  const list = 'Done when:\n- Pins sort first\n- Pins are shared\n- Pins show a mark\n- Pins expire'
  expect(stateRequest(`Let members pin a plan\n${list}\nOut of scope:\n- Pinned tasks`)).toMatchObject({
    intendedBehavior: 'Let members pin a plan.',
    additionalContext: 'Let members pin a plan\nOut of scope:\n- Pinned tasks',
  })
})

test('no acceptance criterion is dropped or reworded, however many there are and however alike', () => {
  const alike = ['A pin shows before a reload', 'A pin shows after a reload', 'Logs: none names a pin', 'Add tests']
  const further = Array.from({ length: 12 }, (_, index) => `Users should see pin ${index}`)
  const list = (texts) => texts.map((text) => `- [ ] ${text}`).join('\n')
  const request = `Pins\n\n## Acceptance criteria (all)\n${list(alike)}\n### Lists\n${list(further)}\n## Later\n- Pin tasks`
  expect(stateRequest(request).criteria).toEqual([...alike, ...further])
})
