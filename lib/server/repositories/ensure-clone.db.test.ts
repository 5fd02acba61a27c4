import { rm } from 'node:fs/promises'
import { expect } from 'vitest'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import { makeAwkward, ODD_PATHS, oddSource } from '@/lib/repo/testing/awkward'
import { test } from '@/lib/server/testing/database'
import { completePath, readFile } from './browse'
import { cacheRoot, ensureClone } from './ensure-clone'
import { connect, connectedFolder } from './testing/connected'

test('an instance without the cache rebuilds it, at the head that was recorded', async ({ db }) => {
  const { origin, repositoryId } = await connectedFolder(db, { 'a.txt': 'first' })
  const recorded = await origin.head()
  await origin.commit({ 'a.txt': 'second' })
  await rm(cacheRoot(), { recursive: true })
  const { gitDir, commit } = await ensureClone(db, repositoryId)
  expect(commit).toBe(recorded)
  expect(String(await readBlob(gitDir, `${commit}:a.txt`))).toBe('first')
})

test('says so when there is no head yet, or the cache and its source are both gone', async ({ db }) => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const { repositoryId, work } = await connect(db, { location: origin.dir })
  await expect(ensureClone(db, repositoryId)).rejects.toThrow(/has not been fetched yet/)
  await work()
  await Promise.all([rm(cacheRoot(), { recursive: true }), rm(origin.dir, { recursive: true })])
  await expect(ensureClone(db, repositoryId)).rejects.toMatchObject({
    refusal: { message: expect.stringMatching(/There is no folder/) },
  })
})

test('a file is read as text, binary, huge, a stand-in or missing', async ({ db }) => {
  const files = {
    'src/a b.ts': 'one\r\ntwo\r\n',
    'logo.png': new Uint8Array([137, 0, 1]),
    'big.txt': 'x'.repeat(1024 * 1024 + 1),
  }
  const { origin, repositoryId, team, fetch } = await connectedFolder(db, files)
  const head = await makeAwkward(origin)
  await fetch()
  const read = (path: string, commit = head) =>
    readFile.perform({ db, caller: team.viewer }, { repositoryId, commit, path })
  expect(await read('src/a b.ts')).toEqual({ kind: 'text', size: 10, lines: ['one', 'two'] })
  expect(await read('logo.png')).toEqual({ kind: 'binary', size: 3 })
  expect(await read('big.txt')).toEqual({ kind: 'huge', size: 1024 * 1024 + 1 })
  for (const [at, path] of ODD_PATHS.entries())
    expect(await read(path)).toMatchObject({ lines: oddSource(at).split('\n', 3) })
  expect(await read('src/kana.ts')).toMatchObject({ encoding: 'CP932' })
  expect(await read('src/link.ts')).toEqual({ kind: 'symlink', target: '../../outside.ts' })
  expect(await read('src/table.ts')).toEqual({ kind: 'lfs', size: 5_000_000 })
  expect(await read('vendor/pdf')).toEqual({ kind: 'submodule', target: '1'.repeat(40) })
  for (const path of ['none.ts', 'src', '', '..', '../config', './big.txt', 'big.txt\nHEAD'])
    expect(await read(path)).toEqual({ kind: 'missing' })
  expect(await read('logo.png', 'a'.repeat(40))).toEqual({ kind: 'missing-commit' })
})

test('paths are completed at the current head', async ({ db }) => {
  const { origin, repositoryId, asAdmin, fetch } = await connectedFolder(db, { 'src/queue.ts': 'a' })
  const complete = () => completePath.perform(asAdmin, { repositoryId, typed: 'que' })
  expect(await complete()).toEqual(['src/queue.ts'])
  await origin.rename('src/queue.ts', 'lib/queue.ts')
  await fetch()
  expect(await complete()).toEqual(['lib/queue.ts'])
})
