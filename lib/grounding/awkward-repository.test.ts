import { afterAll, beforeAll, expect, test } from 'vitest'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { cite } from '@/lib/repo/citations/cite'
import { HistoryReader } from '@/lib/repo/citations/history-reader'
import { sortCitation } from '@/lib/repo/citations/sort-citation'
import { changedPaths } from '@/lib/repo/git/branch-commits'
import { listTree } from '@/lib/repo/git/list-tree'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import { mergeTips } from '@/lib/repo/publish/merge-tips'
import type { Snapshot } from '@/lib/repo/snapshot'
import { makeAwkward, ODD_PATHS, oddSource, writeOdd } from '@/lib/repo/testing/awkward'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { checkClaims } from './claims/check-claims'
import { PathTree } from './claims/path-tree'

let repository: TestRepository
let snapshot: Snapshot

beforeAll(async () => {
  repository = await makeRepository()
  const commit = await makeAwkward(repository)
  snapshot = await openSnapshot({ gitDir: repository.dir, indexDir: repository.indexDir, commit })
})
afterAll(() => repository.dispose())

function claim(path, intent) {
  const now = new PathTree(snapshot.files.map((file) => file.path))
  const ground = { now, baseline: null, completed: [], renamedTo: () => null }
  return checkClaims([makeUnit(1, { files: [{ path, intent }] })], ground)[0]!
}

async function commitOnto(base: string, paths: string[], rewrite: (source: string) => string) {
  await repository.git('switch', '--quiet', '--detach', base)
  for (const path of paths) await writeOdd(repository, path, rewrite(oddSource(ODD_PATHS.indexOf(path))))
  return repository.commit({})
}

test.each(ODD_PATHS)('%j is found, read and claimed, and has a history', async (path) => {
  const at = ODD_PATHS.indexOf(path)
  expect(snapshot.definitionsOf(`refundVoucher${at}`)).toEqual([{ path, line: 1 }])
  expect(await snapshot.read(path)).toBe(oddSource(at))
  expect(snapshot.churn(path)).toBe(1)
  expect([claim(path, 'modify').status, claim(path, 'create').status]).toEqual(['holds', 'refuted'])
})

test.each([
  ['src/wide.ts', 'größe'],
  ['src/latin.ts', 'crème brûlée'],
  ['src/kana.ts', 'クーポン'],
])('%s is searched and cited in its own encoding', async (path, words) => {
  expect(snapshot.locate(words).files[0]?.path).toBe(path)
  const lines = await new HistoryReader(repository.dir).lines(snapshot.commit, path)
  expect(lines).toEqual([expect.stringContaining(words)])
  expect(await snapshot.read(path)).toBe(`${lines![0]}\n`)
})

test('a link, an LFS pointer and a submodule are listed, but neither searched nor entered', () => {
  for (const path of ['src/link.ts', 'src/table.ts', 'vendor/pdf']) {
    expect(snapshot.file(path)).toMatchObject({ searchable: false })
    expect(claim(path, 'modify').status).toBe('holds')
  }
  for (const intent of ['create', 'modify'])
    expect(claim('vendor/pdf/page.c', intent)).toMatchObject({
      status: 'refuted',
      reason: expect.stringMatching(/vendor\/pdf .* submodule/),
    })
})

test('citations and commits follow files with odd names', async () => {
  const moved = await commitOnto(snapshot.commit, ODD_PATHS, (source) => `// Above\n${source}`)
  const history = new HistoryReader(repository.dir)
  for (const [at, path] of ODD_PATHS.entries()) {
    const citation = cite({ commit: snapshot.commit, path, startLine: 1, lines: oddSource(at).split('\n', 3) })
    expect(await sortCitation(history, citation, moved, () => false)).toMatchObject({ now: { path, startLine: 2 } })
  }
  expect((await changedPaths(repository.dir, [moved])).get(moved)!.toSorted()).toEqual(ODD_PATHS.toSorted())
})

test('a publish merges files with odd names, and names those that clash', async () => {
  const paths = ['src/caf%E9.ts', 'src/line\nbreak.ts', 'src/请求/حساب.ts']
  const main = await commitOnto(snapshot.commit, paths, (source) => `// Above\n${source}`)
  const branch = await commitOnto(snapshot.commit, paths, (source) => `${source}// Below\n`)
  const { tree, conflicts } = await mergeTips(repository.dir, { main, branch })
  expect(conflicts).toEqual([])
  expect((await listTree(repository.dir, tree)).map(({ path }) => path)).toEqual(snapshot.files.map(({ path }) => path))
  const clashing = await commitOnto(snapshot.commit, paths, (source) => `// Other\n${source}`)
  expect((await mergeTips(repository.dir, { main, branch: clashing })).conflicts).toEqual(paths)
})
