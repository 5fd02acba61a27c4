import { expect, test } from 'vitest'
import { draftPlan } from '@/lib/drafting/testing/draft-plan'
import { sharedShop, snapshotOf } from '@/lib/drafting/testing/shop'
import { briefOf } from '@/lib/drafting/request/brief'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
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
  expect(plan.delivery.risks).toEqual([])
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

test('a unit of documents gets no invented test', async () => {
  const snapshot = await snapshotOf({ 'docs/limits.rst': 'Limits\n', 'a.py': 'a = 1\n', 'tests/test_a.py': 'pass\n' })
  expect(filesOf(await draftPlan('List the limits in docs/limits.rst', snapshot))).toEqual([['modify docs/limits.rst']])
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

test('a subcommand is made beside the others of its group, though a command of its name exists', async () => {
  const commands = ['note', 'search', 'login', 'note/list', 'note/view', 'note/edit']
  const snapshot = await snapshotOf(
    Object.fromEntries(
      commands.map((path) => [`cmd/${path}/${path.replace('note/', '')}.go`, `package ${path.replace('note/', '')}\n`]),
    ),
  )
  for (const name of ['`note search`', '`jot note search`'])
    expect(filesOf(await draftPlan(`Add a ${name} command`, snapshot))[0]).toContain('create cmd/note/search/search.go')
})

test.each([
  [
    'leaves out the step that sees the fault',
    ['Open the cart', 'Observe that the price is wrong'],
    ['As reported: open the cart -> the price should have two decimals'],
  ],
  [
    'is made of each step that has its own outcome',
    ['Pass 5 → it should show 0.05', 'Pass 0 -> it should show 0.00'],
    ['As reported: pass 5 -> it should show 0.05', 'As reported: pass 0 -> it should show 0.00'],
  ],
])('a fault’s scenario %s', async (_, steps, scenarios) => {
  const report = `format\\_price drops a zero\n\n## Steps\n- ${steps.join('\n- ')}\n\n## What you expected\nThe price should have two decimals.`
  const { units } = (await draftPlan(report, await snapshotOf(LIBRARY))).design
  expect(units).toMatchObject([{ name: 'Fix “format_price drops a zero”', scenarios }])
})
