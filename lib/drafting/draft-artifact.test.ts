import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { z } from 'zod'
import { deliveryFields } from '@/lib/engine/artifacts/delivery'
import { designFields, unitFields } from '@/lib/engine/artifacts/design'
import { researchFields } from '@/lib/engine/artifacts/research'
import { scopeFields } from '@/lib/engine/artifacts/scope'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { filesFor, unitFiles } from '@/lib/engine/tasks/criterion-files'
import { draftPlan } from './testing/draft-plan'
import { sharedShop, snapshotOf } from './testing/shop'

const shop = sharedShop()
const filesOf = ({ design }) => design.units.map(({ files }) => files.map(({ intent, path }) => `${intent} ${path}`))
const ROUNDING = 'Round the invoice total to whole cents in invoiceTotal'
const STORING =
  'Show a discount on the invoice total\n\n- The invoice page shows the discount\n- The discount is stored in a new column of the orders table'

describe('the Scope', () => {
  test('quotes requirements from docs/, leaving out the archives', async () => {
    expect((await draftPlan(ROUNDING, shop())).scope.requirements).toEqual([
      { path: 'docs/invoices.md', title: 'Invoices', excerpt: 'An invoice total must be rounded to whole cents.' },
    ])
  })

  test('keeps a learning that fits, and warns of a malformed one', async () => {
    const entries =
      '- {filename: gotcha/cents.md, domain: money, tags: [invoice], applicability: DIRECT, summary: Count in cents.}\n- broken'
    const { scope, design } = await draftPlan(
      ROUNDING,
      await snapshotOf({ 'docs/learn/index.md': `~~~yaml\nentries:\n${entries}\n~~~\n` }),
    )
    expect(scope.learnings).toMatchObject([{ path: 'docs/learn/gotcha/cents.md', relevance: 'HIGH' }])
    expect(scope.warnings).toEqual([expect.stringContaining('Entry 2 of docs/learn/index.md was skipped')])
    expect(design.approach).toContain('Count in cents.')
  })

  test('tells a request that is not about software', async () => {
    expect((await draftPlan('Plan the team offsite in Lisbon', shop())).scope.domain).toBe('non-software')
    expect((await draftPlan('Add a page for booking a team offsite', shop())).scope.domain).toBe('software')
  })

  test('holds all of 16 acceptance criteria, and the Design has each once, word for word', async () => {
    const items = Array.from({ length: 16 }, (_, index) => `An invoice should show line ${index + 1}`)
    const list = items.map((item) => `- ${item}`).join('\n')
    const { scope, design } = await draftPlan(`Better invoices\n\nAcceptance criteria:\n${list}`, shop())
    expect(scope.successCriteria.map(({ text }) => text)).toEqual(items)
    const placed = design.units.flatMap(({ criteria }) => criteria.map(({ text }) => text))
    expect(placed.toSorted()).toEqual(items.toSorted())
  })
})

describe('the Research', () => {
  test('cites a pattern and says what that code is', async () => {
    const { research } = await draftPlan(ROUNDING, shop())
    expect(research.patterns[0]).toMatchObject({
      summary: expect.stringContaining('The function `invoiceTotal`: Adds up the lines of an invoice.'),
      citation: { path: 'src/billing/invoice-total.ts', commit: shop().commit },
    })
    expect(research.keyTerms).toContain('invoiceTotal')
  })

  test('follows a Scope that someone rewrote', async () => {
    const { research } = await draftPlan(ROUNDING, shop(), {
      scope: (scope) =>
        Object.assign(scope, {
          problem: 'Expire the login session in saveLoginSession',
          intendedBehavior: '',
          successCriteria: [],
        }),
    })
    expect(research.patterns[0].citation.path).toMatch(/^src\/auth\//)
  })
})

describe('the Design', () => {
  test('gives a small change one unit, with its file and that file’s test', async () => {
    expect(filesOf(await draftPlan(ROUNDING, shop()))).toEqual([
      ['modify src/billing/invoice-total.ts', 'test src/billing/invoice-total.test.ts'],
    ])
  })

  test('keeps files that fit one task in one unit', async () => {
    const plan = await draftPlan('Show tax in src/routes/invoices.ts and src/billing/invoice-total.ts', shop())
    expect(filesOf(plan)).toEqual([
      expect.arrayContaining(['modify src/billing/invoice-total.ts', 'modify src/routes/invoices.ts']),
    ])
    expect(plan.design.technicalDesign).toContain('-->')
  })

  test('puts the schema first, with the next migration and the criterion about it', async () => {
    const plan = await draftPlan(STORING, shop())
    expect(filesOf(plan)[0].slice(0, 2)).toEqual([
      'modify prisma/schema.prisma',
      'create prisma/migrations/20270104093000_discount_invoice_total/migration.sql',
    ])
    expect(plan.design.units[0].criteria[0].text).toBe('The discount is stored in a new column of the orders table')
    expect(plan.design.units[1].dependsOn).toContain(plan.design.units[0].id)
  })

  test('adds one more of a kind beside its siblings, and registers it where they are', async () => {
    const plan = await draftPlan('Add a Matrix notifier', shop())
    expect(filesOf(plan)[0].slice(0, 2)).toEqual(['create src/notifiers/matrix.ts', 'modify src/notify.ts'])
    expect(plan.research.patternConfidence).toBe('HIGH')
  })

  test('models a sibling on the one that defines the symbol it is likened to', async () => {
    const { design } = await draftPlan('Add a Matrix notifier like sendByPush', shop())
    expect(design.approach).toMatch(/creates `src\/notifiers\/matrix.ts` \(modelled on `src\/notifiers\/push.ts`/)
  })

  test('starts new ground from a real place to attach', async () => {
    const plan = await draftPlan('Add a wishlist dashboard', shop())
    expect(filesOf(plan)[0].slice(0, 2)).toEqual([
      'create src/routes/wishlist-dashboard.ts',
      'modify src/routes/index.ts',
    ])
  })

  test('gives a new outside service a client and its dependency, and a HIGH plan two alternatives', async () => {
    const plan = await draftPlan('Move the login session state from memory to Redis', shop())
    expect(filesOf(plan).flat()).toEqual(
      expect.arrayContaining(['create src/auth/redis-client.ts', 'modify package.json', 'modify src/auth/session.ts']),
    )
    expect(assessComplexity(plan.research, plan.design).level).toBe('HIGH')
    expect(plan.design.alternatives).toHaveLength(2)
  })

  test('leaves no file of a supporting unit out of its task', async () => {
    const { design } = await draftPlan('Move the login session state from memory to Redis', shop())
    const unit = design.units.find(({ files }) => files.some(({ path }) => path === 'package.json'))
    expect(filesFor(unit.criteria[0].text, unitFiles(unit))).toEqual(unitFiles(unit))
  })

  test('deletes a file that the request says to, and mends what imports it', async () => {
    expect(filesOf(await draftPlan('Remove src/legacy.ts', shop()))[0].slice(0, 2)).toEqual([
      'delete src/legacy.ts',
      'modify src/report.ts',
    ])
  })

  test('starts an empty repository in the language that the request names', async () => {
    const plan = await draftPlan('Build a link shortener in Python', await snapshotOf({}))
    expect(filesOf(plan)).toEqual([['create src/link_shortener.py', 'test tests/test_link_shortener.py']])
  })

  test('keeps a new migration’s test out of the migrations folder', async () => {
    const snapshot = await snapshotOf({
      'db/migrations/001-init.js': 'up()\n',
      'src/orders.js': 'export const orders = []\n',
    })
    expect(filesOf(await draftPlan('Store a due date for orders in the database', snapshot))[0]).toEqual([
      'create db/migrations/002-due-date.js',
      'test db/migrations.test.js',
    ])
  })
})

describe('the Plan', () => {
  test('has a row for each confirmed area, naming the units that mitigate it', async () => {
    const { delivery, design } = await draftPlan(STORING, shop())
    expect(delivery.risks[0]).toMatchObject({
      risk: expect.stringMatching(/^Migrations: /),
      unitIds: [design.units[0].id],
    })
    expect(delivery.operations).toContain('**Data migration:** Rehearse the schema change')
    expect(delivery.operations).not.toMatch(/Flags|Performance/)
  })

  test('has no row for an area that a member dismissed', async () => {
    const { delivery } = await draftPlan(STORING, shop(), {
      research: ({ riskAreas }) =>
        riskAreas.forEach((area) => (area.judgement = { confirmed: false, reason: 'No', by: 'Owner' })),
    })
    expect(delivery.risks.filter(({ risk }) => risk.startsWith('Migrations'))).toEqual([])
  })

  test('names a file with many dependents and no test', async () => {
    const users = Object.fromEntries(
      Array.from({ length: 12 }, (_, n) => [`src/page${n}.ts`, "import { money } from './money'\n"]),
    )
    const { delivery } = await draftPlan(
      'Round in src/money.ts',
      await snapshotOf({ 'src/money.ts': 'export const money = 1\n', ...users }),
    )
    expect(delivery.risks.map(({ risk }) => risk)).toEqual([
      expect.stringContaining('12 files import `src/money.ts`'),
      expect.stringContaining('No test was found for `src/money.ts`'),
    ])
  })
})

test('any draft is well formed, claims only true paths, has no cycle and places every criterion', async () => {
  const verbs = fc.constantFrom('Add', 'Fix', 'Remove', 'Let admins', 'Create', 'Move', '', '追加')
  const pieces = fc.constantFrom(
    'a',
    'the',
    'invoice total',
    'login',
    'notifier',
    'email',
    'Redis',
    'Stripe',
    'new column in the database',
    'src/legacy.ts',
    'src/Legacy.ts',
    'src/new.ts',
    '../out.ts',
    'src/report.ts/x.ts',
    'report',
    'server',
    'when',
    'and',
    '\n- ',
    '->',
    '"',
    '`',
    'endpoint',
  )
  const requests = fc.tuple(
    verbs,
    fc.array(fc.oneof({ weight: 5, arbitrary: pieces }, fc.string({ unit: 'grapheme' })), { maxLength: 10 }),
  )
  await fc.assert(
    fc.asyncProperty(requests, async ([verb, words]) => {
      const { scope, research, design, delivery } = await draftPlan(`${verb} ${words.join(' ')} x`, shop())
      z.object(scopeFields).parse(scope)
      z.object(researchFields).parse(research)
      z.object({ ...designFields, units: z.array(z.object(unitFields)).min(1) }).parse(design)
      z.object(deliveryFields).parse(delivery)
      for (const [index, unit] of design.units.entries()) {
        expect(design.units.slice(0, index).map(({ id }) => id)).toEqual(expect.arrayContaining(unit.dependsOn))
        expect(unit.criteria.length).toBeGreaterThan(0)
        for (const scenario of unit.scenarios) expect(scenario).toMatch(/^[^:]+: .+ -> .+$/)
        for (const { path, intent } of unit.files.filter((file) => file.intent !== 'test')) {
          expect(shop().file(path) === undefined).toBe(intent === 'create')
          expect(path).not.toContain('..')
        }
      }
      const placed = design.units.flatMap(({ criteria }) => criteria.map(({ text }) => text))
      expect(placed).toEqual(expect.arrayContaining(scope.successCriteria.map(({ text }) => text)))
    }),
    { seed: 3, numRuns: 60 },
  )
}, 60_000)

test('wanted facts stay criteria beside a line of housekeeping', async () => {
  const { scope } = await draftPlan(
    'Show tax on invoices\n\n- Each line shows its own tax rate\n- Update the docs',
    shop(),
  )
  expect(scope.successCriteria.map(({ text }) => text)).toContain('Each line shows its own tax rate')
})

test('a flag with no name goes into existing code, though a folder is called flags', async () => {
  const flag = (name) => [`src/flags/${name}.ts`, `export const ${name}Flag = { name: '${name}', limit: 1 }\n`]
  const snapshot = await snapshotOf(Object.fromEntries(['parse', 'defs', 'help'].map(flag)))
  const { design } = await draftPlan('Add a flag to limit the help', snapshot)
  expect(design.units.flatMap(({ files }) => files).filter(({ intent }) => intent === 'create')).toEqual([])
})

test('a feature that opens with its reason keeps its list, and a constraint is no criterion', async () => {
  const items = ['`shop routes` prints each route as JSON', 'A signal is sent after each request with its time']
  const request = `Operators cannot see which routes are slow. Add request timing.\n\n- ${items.join('\n- ')}\n- Do not change the test client`
  expect((await draftPlan(request, shop())).scope.successCriteria.map(({ text }) => text)).toEqual(items)
})

test.each([
  ['Hide the invoice total while an order is pending', []],
  ['Given an empty order, then the invoice total is 0', ['As asked: given an empty order -> the invoice total is 0']],
  [
    'The invoice total crashes\n\nSteps:\n1. Empty an order\n2. Open its invoice\n\nExpected: The total is zero.',
    ['As reported: empty an order, then open its invoice -> the total is zero'],
  ],
])('a scenario is only what the author wrote: %j', async (request, scenarios) => {
  expect((await draftPlan(request, shop())).design.units.flatMap((unit) => unit.scenarios)).toEqual(scenarios)
})
