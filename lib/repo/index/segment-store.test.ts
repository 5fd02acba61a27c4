import { cp, readdir, readFile, truncate, utimes, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test } from 'vitest'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { SHOP } from '@/lib/repo/testing/shop'

const QUERY = 'round the tax in the invoice total'
let repository: TestRepository

/** What a search answers, and how many files had to be read for it. */
async function search(indexDir = repository.indexDir) {
  let indexed = 0
  const snapshot = await openSnapshot({
    gitDir: repository.dir,
    commit: 'HEAD',
    indexDir,
    onProgress: ({ step, total }) => void (step === 'files' && (indexed = total)),
  })
  return { indexed, answer: [snapshot.locate(QUERY), snapshot.searchHistory(QUERY)] }
}

/** Open segments are shared in memory by path, so only a copy is sure to be read from disk. */
async function copyOfIndex() {
  const indexDir = `${repository.indexDir}-copy`
  await cp(repository.indexDir, indexDir, { recursive: true })
  const [name] = await readdir(join(indexDir, 'files'))
  return { indexDir, segment: join(indexDir, 'files', name) }
}

beforeEach(async () => {
  repository = await makeRepository(SHOP)
})
afterEach(() => repository.dispose())

test('reads only the blobs that it has not seen', async () => {
  const first = await search()
  expect(first.indexed).toBe(Object.keys(SHOP).length)
  expect(await search((await copyOfIndex()).indexDir)).toEqual({ ...first, indexed: 0 })

  await repository.rename('src/cart/cart.ts', 'src/basket.ts')
  await repository.commit({ 'src/billing/tax.ts': 'export const roundTax = Math.round\n' })
  expect((await search()).indexed).toBe(1)
})

test('an index updated commit by commit answers as a fresh one does, and stays small', async () => {
  for (let step = 0; step < 24; step++) {
    await repository.commit({ [`src/tax${step % 7}.ts`]: `export const tax${step} = round(total)\n` }, `Tax ${step}`)
    await search()
  }
  expect((await search()).answer).toEqual((await search(`${repository.indexDir}-fresh`)).answer)
  for (const kind of ['files', 'commits']) {
    expect((await readdir(join(repository.indexDir, kind))).length).toBeLessThanOrEqual(17)
  }
})

test.each([
  ['cut short', (path: string) => truncate(path, 100)],
  ['emptied', (path: string) => truncate(path, 0)],
  [
    'changed in one byte',
    async (path: string) => {
      const bytes = await readFile(path)
      bytes[bytes.length >> 2] ^= 1
      await writeFile(path, bytes)
    },
  ],
])('rebuilds a segment that was %s', async (_, damage) => {
  const healthy = await search()
  const { indexDir, segment } = await copyOfIndex()
  await damage(segment)
  expect(await search(indexDir)).toEqual(healthy)
  expect((await search(indexDir)).indexed).toBe(0)
})

test('clears away what a killed process left half written', async () => {
  await search()
  const leftover = join(repository.indexDir, 'files', 'old.segment.partial')
  await writeFile(leftover, 'half')
  await utimes(leftover, 0, 0)
  await search()
  expect(await readdir(join(repository.indexDir, 'files'))).toHaveLength(1)
})

test('several can index into one folder at once', async () => {
  const [first, second] = await Promise.all([search(), search(), search()])
  expect(second.answer).toEqual(first.answer)
  expect(await search()).toEqual({ answer: first.answer, indexed: 0 })
})

test('answers even where the cache cannot be written', async () => {
  expect(await search(join(repository.dir, 'README.md', 'index'))).toEqual(await search())
})
