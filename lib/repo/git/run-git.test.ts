import { existsSync } from 'node:fs'
import { chown, mkdir, rm, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { makeRepository, type TestRepository } from '@/lib/repo/testing/make-repository'
import { listTree } from './list-tree'
import { readBlob, readBlobs } from './read-blobs'
import { findCommit, resolveCommit } from './resolve-commit'
import { runGit } from './run-git'

let repository: TestRepository
const large = 'line of text\n'.repeat(30_000)

beforeEach(async () => {
  repository = await makeRepository({ 'a.txt': 'one\n', 'näme\twith tab.txt': '', 'src/large.txt': large })
})
afterEach(async () => {
  vi.unstubAllEnvs()
  await repository.dispose()
})

test('resolves a branch in a work tree and in a bare clone', async () => {
  const head = await repository.head()
  expect(await resolveCommit(repository.dir, 'main')).toBe(head)
  expect(await resolveCommit(await repository.bareClone(), 'HEAD')).toBe(head)
})

test('a value that looks like an option is only a name', async () => {
  const target = join(repository.dir, 'written')
  await expect(runGit({ gitDir: repository.dir, args: ['log'], values: [`--output=${target}`] })).rejects.toThrow()
  expect(existsSync(target)).toBe(false)
  expect(await findCommit(repository.dir, '--all')).toBeNull()
})

test('names an unknown revision, and a folder that is not a repository', async () => {
  await expect(resolveCommit(repository.dir, 'nope')).rejects.toMatchObject({ kind: 'unknown-revision' })
  for (const folder of ['src', 'absent']) {
    await expect(resolveCommit(join(repository.dir, folder), 'HEAD')).rejects.toMatchObject({
      kind: 'not-a-repository',
    })
  }
})

test('says so when git is missing', async () => {
  vi.stubEnv('PATH', repository.dir)
  await expect(runGit({ args: ['version'] })).rejects.toMatchObject({
    kind: 'git-missing',
    message: expect.stringContaining('Install git'),
  })
})

test('ignores the git settings in its own environment', async () => {
  vi.stubEnv('GIT_DIR', '/nowhere')
  expect(await findCommit(repository.dir, 'main')).not.toBeNull()
})

test("never runs a repository's hooks", async () => {
  const marker = join(repository.dir, 'ran')
  await mkdir(join(repository.dir, '.git/hooks'), { recursive: true })
  await writeFile(join(repository.dir, '.git/hooks/pre-commit'), `#!/bin/sh\ntouch ${marker}\n`, { mode: 0o755 })
  await repository.commit({ 'b.txt': 'two' })
  expect(existsSync(marker)).toBe(false)
})

test.runIf(process.getuid?.() === 0)('reads a folder that another user owns', async () => {
  for (const folder of ['', '.git']) await chown(join(repository.dir, folder), 12345, 12345)
  expect(await findCommit(repository.dir, 'main')).not.toBeNull()
})

test('stops at the time limit and when cancelled', async () => {
  const endless = { gitDir: repository.dir, args: ['wait'], config: { 'alias.wait': '!exec sleep 5' } }
  await expect(runGit({ ...endless, timeoutMs: 20 })).rejects.toMatchObject({ kind: 'timed-out' })
  const controller = new AbortController()
  const running = runGit({ ...endless, signal: controller.signal })
  controller.abort()
  await expect(running).rejects.toMatchObject({ kind: 'cancelled' })
})

test('reads blobs across chunks, skipping a missing one and withholding an oversized one', async () => {
  const entries = await listTree(repository.dir, 'HEAD')
  expect(entries.map(({ path }) => path)).toEqual(['a.txt', 'näme\twith tab.txt', 'src/large.txt'])
  const ids = entries.map(({ blob }) => blob)
  await rm(join(repository.dir, '.git/objects', ids[0].slice(0, 2), ids[0].slice(2)))

  const read = []
  for await (const { content } of readBlobs(repository.dir, [...ids, ...ids])) read.push(content?.toString())
  expect(read).toEqual(['', large, '', large])
  expect(await readBlob(repository.dir, 'HEAD:src/large.txt', { maxBytes: 100 })).toBeNull()
  expect(await readBlob(repository.dir, 'HEAD:src')).toBeNull()
})
