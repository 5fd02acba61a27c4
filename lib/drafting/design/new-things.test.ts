import { expect, test } from 'vitest'
import { draftPlan } from '@/lib/drafting/testing/draft-plan'
import { sharedShop, snapshotOf } from '@/lib/drafting/testing/shop'
import { testPaths, testsWithinReach } from './find-tests'

const shop = sharedShop()
const pathsOf = ({ design }, wanted) =>
  design.units.flatMap(({ files }) => files.filter(({ intent }) => intent === wanted).map(({ path }) => path))

test.each([
  ['Create a new module for invoice totals by month', 'src/billing/invoice-totals.ts'],
  ['Add a notifier that posts paid invoices to Zulip', 'src/notifiers/zulip.ts'],
  ['Tell buyers by fax\n\nDone when:\n- A new notifier sends the text\n- The total is rounded', 'src/notifiers/fax.ts'],
])('“%s” creates %s', async (request, path) => {
  expect(pathsOf(await draftPlan(request, shop()), 'create')).toEqual([path])
})

test('files that share an ending get one more for a new name', async () => {
  const shells = ['bash', 'fish', 'zsh', 'shell'].map((name) => [`${name}_completions.go`, `package cli // ${name}\n`])
  const plan = await draftPlan('Add shell completion for Nushell', await snapshotOf(Object.fromEntries(shells)))
  expect(pathsOf(plan, 'create')).toEqual(['nushell_completions.go'])
})

test.each([
  ['Let buyers add a note to an invoice. Notes are saved with their author.', true],
  ['Record each view of an invoice', true],
  ['Remember the invoice filter in a cookie', false],
  ['Show saved invoices first', false],
  ['The invoice total is stored wrongly and the page crashes', false],
])('whether “%s” brings a migration: %s', async (request, isNeeded) => {
  const plan = await draftPlan(request, shop())
  expect(pathsOf(plan, 'create').some((path) => path.startsWith('prisma/migrations/'))).toBe(isNeeded)
})

test('neither another package’s test nor a library for tests is extended', async () => {
  const own = ['a', 'b', 'c', 'd', 'e'].map((name) => `packages/app/test/${name}.spec.ts`)
  const paths = [
    ...['packages/app', 'packages/init', 'e2e'].map((folder) => `${folder}/package.json`),
    ...['packages/app/cli.ts', 'packages/init/index.ts', 'packages/init/test/cli.spec.ts'],
    ...['e2e/__tests__/cli.spec.ts', 'e2e/__tests__/commonTests.ts', ...own],
  ]
  const snapshot = await snapshotOf(Object.fromEntries(paths.map((path) => [path, '{}\n'])))
  expect(testsWithinReach('packages/app/cli.ts', testPaths(snapshot), snapshot)).toEqual([
    'e2e/__tests__/cli.spec.ts',
    ...own,
  ])
})
