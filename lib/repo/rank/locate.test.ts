import fc from 'fast-check'
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'
import { type Files, makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { SHOP } from '@/lib/repo/testing/shop'

const open = ({ dir, indexDir }: TestRepository) => openSnapshot({ gitDir: dir, commit: 'HEAD', indexDir })

async function openWith(files: Files, message?: string) {
  const other = await makeRepository(SHOP)
  onTestFinished(other.dispose)
  await other.commit(files, message)
  return open(other)
}

let repository: TestRepository
let shop: Snapshot

beforeAll(async () => {
  repository = await makeRepository(SHOP)
  await repository.commit({ 'src/cart/cart.ts': `${SHOP['src/cart/cart.ts']}\n` }, 'Keep the wishlist between visits')
  shop = await open(repository)
})
afterAll(() => repository.dispose())

test('a clear request in a small repository is HIGH, with its files in groups and reasons for each', () => {
  const { confidence, files, groups, sharpen } = shop.locate('Round the tax in the invoice total')
  expect({ confidence, sharpen }).toEqual({ confidence: 'HIGH', sharpen: [] })
  expect(
    files
      .slice(0, 2)
      .map(({ path }) => path)
      .sort(),
  ).toEqual(['src/billing/invoice.ts', 'src/billing/tax.ts'])
  expect(groups.test).toMatchObject([{ path: 'src/billing/invoice.test.ts', relevant: true }])
  expect(groups.docs[0].path).toBe('docs/invoices.md')
  expect(files.find(({ path }) => path.endsWith('tax.ts'))?.reasons).toContain('Its path has “tax”')
  expect(files.filter(({ path, relevant }) => relevant && /accounts|cart/.test(path))).toEqual([])
})

test.each([
  ['Lock the login after five wrong passwords', 'src/accounts/login.ts'],
  ['add rate limiting to sign-in', 'src/accounts/login.ts'],
  ['let customers export an invoice as PDF', 'src/billing/export-csv.ts'],
  ['`verifyPassword` is slow', 'src/accounts/password.ts'],
  ['Remove an item from the basket', 'src/cart/cart.ts'],
  ['TypeError\n    at taxFor (/srv/shop/src/billing/tax.ts:5:10)', 'src/billing/tax.ts'],
])('%j matches %s', (query, path) => {
  expect(shop.locate(query, 2).files).toContainEqual(expect.objectContaining({ path, relevant: true }))
})

test.each([
  'Calibrate the telescope mirror before each exposure',
  'Show the total rainfall of each weather station on a map',
  'The shader compiler should export vertex normals',
])('an unrelated request is LOW, shared word or not: %s', (query) => {
  expect(shop.locate(query)).toMatchObject({ confidence: 'LOW', matches: 0 })
  expect(shop.searchHistory(query).filter(({ relevant }) => relevant)).toEqual([])
})

test('a vague request is LOW and says what would sharpen it', () => {
  expect(shop.locate('Make it better and faster')).toMatchObject({
    confidence: 'LOW',
    sharpen: expect.arrayContaining([expect.stringContaining('Say which screen')]),
  })
})

test('a past commit matches even where no file has its words', () => {
  expect(shop.searchHistory('keep a wishlist between visits')[0]).toMatchObject({
    subject: 'Keep the wishlist between visits',
    relevant: true,
  })
  expect(shop.locate('keep a wishlist between visits').files[0].path).toBe('src/cart/cart.ts')
})

test("a plan's own published files and commit never match it", async () => {
  const request = 'Calibrate the telescope mirror'
  const snapshot = await openWith({ 'docs/plans/telescope.md': request, 'docs/tasks/telescope/1.md': request }, request)
  expect(snapshot.locate(request)).toMatchObject({ matches: 0, files: [] })
  expect(snapshot.searchHistory(request)).toEqual([])
})

test('counts every match, listed or not', async () => {
  const files = Array.from({ length: 130 }, (_, n) => [
    `src/carriers/c${n}.ts`,
    `// Prints a shipping label.\nlet n = ${n}`,
  ])
  const located = (await openWith(Object.fromEntries(files))).locate('Improve how we print shipping labels')
  expect(located).toMatchObject({ confidence: 'HIGH', matches: 130 })
  expect(located.files).toHaveLength(10)
})

test.each([
  ['修改退款金额的计算', '// 计算退款金额\nexport const a = 1'],
  ['Исправить расчёт суммы возврата', '// Расчёт: сумма возврата\nexport const a = 1'],
  ['返金額の計算を直す', '// 返金額を計算する\nexport const a = 1'],
  ['تعديل حساب مبلغ الاسترداد', '// حساب مبلغ الاسترداد\nexport const a = 1'],
])('finds %s', async (query, text) => {
  const snapshot = await openWith({ 'src/a.ts': text })
  expect(snapshot.locate(query).files[0]).toMatchObject({ path: 'src/a.ts', relevant: true })
})

test('shows the lines that answer a request, with its words marked and their definition named', async () => {
  const passage = await shop.passage('src/billing/invoice.ts', 'tax in the total')
  expect(passage?.definition).toBe('invoiceTotal')
  const { startLine, lines, highlights } = passage!
  expect(lines[9 - startLine]).toContain('export function invoiceTotal')
  const marked = highlights.map(({ line, from, to }) => lines[line - startLine].slice(from, to))
  expect(marked).toEqual(['total', 'tax', 'Total', 'tax'])
  expect(await shop.passage('absent.ts', 'tax')).toBeNull()
})

test('any text gets an ordered answer whose confidence follows from its matches', () => {
  const word = fc.oneof(
    fc.constantFrom('invoice', 'tax.ts', 'constructor', '__proto__', '```', '\n'),
    fc.string({ unit: 'binary' }),
  )
  fc.assert(
    fc.property(fc.array(word), (words) => {
      const { confidence, matches, files } = shop.locate(words.join(' '), 100)
      const scores = files.map(({ score }) => score)
      expect(scores.every((score) => score >= 0 && score <= 1)).toBe(true)
      expect(scores).toEqual(scores.toSorted((a, b) => b - a))
      expect(files.filter(({ relevant }) => relevant)).toHaveLength(matches)
      expect(confidence).toBe(['LOW', 'MEDIUM', 'MEDIUM'][matches] ?? 'HIGH')
    }),
    { seed: 1, numRuns: 200 },
  )
})
