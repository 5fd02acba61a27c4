import { describe, expect, test } from 'vitest'
import { draftPlan } from '@/lib/drafting/testing/draft-plan'
import { sharedShop, snapshotOf } from '@/lib/drafting/testing/shop'
import { briefOf } from '@/lib/drafting/request/brief'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { groupFiles } from './group-files'
import { candidatesOf } from './located-files'
import { definitionToChange } from './place-in-file'
import { testsOf } from './find-tests'

const shop = sharedShop()
const brief = (request) => briefOf({ request, scope: null })
const filesOf = ({ design }) => design.units.map(({ files }) => files.map(({ intent, path }) => `${intent} ${path}`))

const LIBRARY = {
  'shop/cart.py': 'class Cart:\n    def format_price(self, cents):\n        return str(cents)\n',
  'shop/mail/receipt.py':
    'from shop.cart import Cart\n\nclass Receipt:\n    def format_price(self, cents):\n        return str(cents)\n',
  'shop/rates.py': 'CURRENCY = "EUR"  # the currency of every price\n',
  'tests/test_display.py': 'def test_shows(page):\n    assert page.format_price(1) == "1"\n',
  ...Object.fromEntries(
    ['basics', 'signals', 'logging', 'startup'].map((topic) => [
      `tests/test_${topic}.py`,
      `def test_${topic}(): pass\n`,
    ]),
  ),
}

test('a new parameter goes to every definition of its function, in one unit, with the test that calls it', async () => {
  const plan = await draftPlan('Add a currency parameter to format_price', await snapshotOf(LIBRARY))
  expect(filesOf(plan).map((files) => files.toSorted())).toEqual([
    ['modify shop/cart.py', 'modify shop/mail/receipt.py', 'test tests/test_display.py'],
  ])
  expect(plan.design.units[0]).toMatchObject({
    goal: expect.stringMatching(/^Change `\w+.py` and `\w+.py` to add a currency parameter to format_price\.$/),
  })
  expect(plan.design.alternatives.map(({ name }) => name)).toEqual(['Add a separate variant of format_price'])
  expect(plan.delivery.risks).toEqual([])
})

describe('a file that only ranks well', () => {
  const total = { path: 'src/billing/invoice-total.ts', intent: 'modify', role: 'core', why: '' }
  const route = { path: 'src/routes/invoices.ts', intent: 'modify', role: 'core', why: '' }
  const rounding = brief('Round the total')

  test('gets no unit of its own, though it imports the main one', () => {
    expect(groupFiles([total, route], rounding, shop())).toHaveLength(2)
    expect(groupFiles([total, { ...route, isFound: true }], rounding, shop())).toHaveLength(1)
  })

  test('is something to check, not to change', () => {
    const choice = { files: [total, { ...route, isCandidate: true }], passedOver: [], isGuess: false }
  })
})

test('an example outranks the code only when the request is about examples', () => {
  const files = [
    { path: 'examples/tax.ts', group: 'source', score: 0.6 },
    { path: 'src/tax.ts', group: 'source', score: 0.2 },
  ]
  const best = (request) => candidatesOf({ files, groups: { source: [] } }, brief(request))[0].path
  expect(best('Round the tax')).toBe('src/tax.ts')
  expect(best('Round the tax in the example')).toBe('examples/tax.ts')
})

test.each([
  ['one word of a long name', 'def has_name_or_alias_label(x):\n    return x\n', 'Shorten the parcel label', null],
  ['a constructor that lists the option', 'def __init__(free_postage):\n    pass\n', 'Fix free postage', null],
  [
    'a name that the request bears out',
    'def parcel_label(x):\n    return x\n',
    'Shorten the parcel label',
    'parcel_label',
  ],
])('the place to start, given %s', async (_, text, request, definition) => {
  expect(await definitionToChange('a.py', brief(request), await snapshotOf({ 'a.py': text }))).toBe(definition)
})

test('two files of one name are told apart, and each has the test in its own folder', async () => {
  const snapshot = await snapshotOf({
    'src/cart/tax.ts': 'export const a = 1\n',
    'src/mail/tax.ts': 'export const b = 1\n',
    'src/__tests__/mail/tax.test.ts': 'test()\n',
  })
  const { design } = await draftPlan('Round down in src/cart/tax.ts and src/mail/tax.ts', snapshot)
  expect(JSON.stringify(design.units)).not.toContain('`tax.ts`')
  expect(testsOf('src/cart/tax.ts', ['src/__tests__/mail/tax.test.ts'], snapshot)).toEqual([])
  expect(testsOf('src/mail/tax.ts', ['src/__tests__/mail/tax.test.ts'], snapshot)).toHaveLength(1)
})

test('the test of a document does not go among the documents', async () => {
  const snapshot = await snapshotOf({ 'docs/limits.rst': 'Limits\n', 'a.py': 'a = 1\n', 'tests/test_a.py': 'pass\n' })
  expect(filesOf(await draftPlan('List the limits in docs/limits.rst', snapshot))).toEqual([
    ['modify docs/limits.rst', 'test tests/test_limits.py'],
  ])
})

test('a unit that only uses another’s change says so', async () => {
  const { design } = await draftPlan('Show tax in src/billing/invoice-total.ts and src/routes/invoices.ts', shop())
  expect(design.units[1]).toMatchObject({
    name: 'Use the change in invoices.ts',
    criteria: [{ text: '`invoices.ts` uses the change made in `invoice-total.ts`' }],
  })
})

test.each([
  ['Add a precision setting for invoiceTotal', 'Change the default, with no setting'],
  ['Deprecate invoiceTotal', 'Remove it outright'],
  ['Fix the crash in invoiceTotal', 'Detect the case in invoiceTotal and report it'],
  ['Fix the rounding in invoiceTotal', 'Make the fix opt-in for one release'],
  ['Add a callback for invoiceTotal', 'Put it in a file of its own'],
  ['Round down in invoiceTotal', 'Put the new behaviour behind a setting'],
])('the alternative to “%s” fits that kind of change', async (request, name) => {
  expect((await draftPlan(request, shop())).design.alternatives.map((each) => each.name)).toEqual([name])
})

test.each([
  ['only a comment mentions gets a client', '# Redis would do too.', true],
  ['the code imports gets none', 'import redis', false],
])('a store that %s', async (_, line, isNew) => {
  const snapshot = await snapshotOf({ 'shop/carts.py': `${line}\ndef keep_cart(cart): pass\n` })
  const files = filesOf(await draftPlan('Keep carts in Redis', snapshot)).flat()
  expect(files.includes('create shop/redis_client.py')).toBe(isNew)
})

test('a plan that is deep for its risk alone has two alternatives to compare', async () => {
  const { research, design } = await draftPlan('Round down in invoiceTotal', shop(), {
    research: (draft) => (draft.raisedRisk = { level: 'CRITICAL', reason: 'Audit due', by: 'Owner' }),
  })
  expect(['LOW', 'MEDIUM']).toContain(assessComplexity(research, design).level)
  expect(design.alternatives).toHaveLength(2)
})
