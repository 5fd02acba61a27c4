import { readdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { SHOP } from '@/lib/repo/testing/shop'
import { runGround, type GroundOptions } from './ground-run'

let repository: TestRepository

async function ground(text: string, options: GroundOptions) {
  const printed: string[] = []
  const complaints: string[] = []
  const exitCode = await runGround(text, options, {
    print: (line) => printed.push(line),
    complain: (line) => complaints.push(line),
  })
  return { exitCode, printed, complaints }
}

beforeEach(async () => {
  repository = await makeRepository(SHOP)
  vi.stubEnv('GROUNDPLAN_DATA_DIR', repository.indexDir)
})
afterEach(async () => {
  vi.unstubAllEnvs()
  await repository.dispose()
})

test('answers from a bare repository and writes nothing into it', async () => {
  const repo = await repository.bareClone()
  const before = await readdir(repo, { recursive: true })
  const { exitCode, printed } = await ground('verifyPassword is slow', { repo, json: true })
  const answer = JSON.parse(printed.join('\n'))

  expect(exitCode).toBe(0)
  expect(Object.keys(answer)).toEqual(['commit', 'confidence', 'matches', 'files'])
  expect(answer.commit).toBe(await repository.head())
  expect(answer.files[0]).toMatchObject({ path: 'src/accounts/password.ts', score: expect.any(Number) })
  expect(await readdir(repo, { recursive: true })).toEqual(before)
  expect(await readdir(repository.indexDir)).toEqual(['ground'])
})

test('lists ten files even when nothing matches', async () => {
  const { printed } = await ground('calibrate the telescope', { repo: repository.dir, json: true })
  expect(JSON.parse(printed[0])).toMatchObject({ confidence: 'LOW', matches: 0, files: { length: 10 } })
})

test('without --json it prints lines for people', async () => {
  const { printed } = await ground('verifyPassword is slow', { repo: repository.dir })
  expect(printed[0]).toMatch(/confidence: .*\n\* \d\.\d\d {2}src\/accounts\/password\.ts\n +Defines “verifyPassword”/)
})

test('a batch answers each line at its own commit, and goes on past a bad one', async () => {
  const first = await repository.head()
  const second = await repository.commit({ 'src/voucher.ts': 'export function redeemVoucher() {}\n' })
  const line = (id: unknown, commit: string) =>
    JSON.stringify({ id, repo: repository.dir, commit, query: 'redeemVoucher' })
  const batch = join(repository.dir, 'batch.jsonl')
  await writeFile(
    batch,
    [line('new', second), '{oops', '', line(3, 'nope'), '{"id":4}', line('old', first)].join('\r\n'),
  )

  const { exitCode, printed } = await ground('', { batch, json: true })
  expect(exitCode).toBe(1)
  expect(printed.map((text) => JSON.parse(text))).toMatchObject([
    { id: 'new', commit: second, matches: 1 },
    { id: null, error: expect.stringContaining('not JSON') },
    { id: 3, error: expect.stringContaining('no branch, tag or commit named "nope"') },
    { id: 4, error: expect.stringContaining('"repo" must be') },
    { id: 'old', commit: first, matches: 0 },
  ])
})

test.each([
  [' \u200b', {}, 'The request is empty'],
  ['x'.repeat(50_001), {}, '50,000 characters'],
  ['tax', { repo: '/no/such/folder' }, 'is not a git repository'],
  ['', { batch: '/no/such/file' }, 'Check the path given to --batch'],
  ['tax', { batch: 'file' }, 'Leave the others out'],
])('refuses bad input with the next step (%#)', async (text, options, message) => {
  expect(await ground(text, options)).toEqual({
    exitCode: 1,
    printed: [],
    complaints: [expect.stringContaining(message)],
  })
})
