import { existsSync } from 'node:fs'
import { mkdir, readdir, readFile, rm, symlink, truncate, utimes, writeFile, chmod } from 'node:fs/promises'
import path from 'node:path'
import { expect, test } from 'vitest'
import { listTree } from '@/lib/repo/git/list-tree'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { holdsCommit, obtainCommit, updateClone } from './clone'
import { DISK_FULL, isDiskFull } from './disk-full'
import { EMPTY_ROOT } from './empty-root'
import { makeOrigin, makeRemote } from './testing/make-remote'

async function makeClone() {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const [gitDir, remote] = [origin.beside('clone.git'), makeRemote(origin.dir)]
  await updateClone(gitDir, remote)
  return { origin, gitDir, remote, first: await origin.head() }
}

async function eachPack(gitDir: string, work: (file: string) => Promise<void>) {
  const folder = path.join(gitDir, 'objects/pack')
  for (const name of await readdir(folder)) await work(path.join(folder, name))
}

const DAMAGE: Record<string, (gitDir: string) => Promise<void>> = {
  'is gone': (gitDir) => rm(gitDir, { recursive: true }),
  'has lost its HEAD': (gitDir) => rm(path.join(gitDir, 'HEAD')),
  'has a broken config': (gitDir) => writeFile(path.join(gitDir, 'config'), '[['),
  'has lost its packs': (gitDir) => eachPack(gitDir, (file) => rm(file)),
  'has cut packs': (gitDir) => eachPack(gitDir, (file) => chmod(file, 0o600).then(() => truncate(file, 20))),
  'has spoiled bytes in a file’s content': (gitDir) =>
    eachPack(gitDir, async (file) => {
      if (!file.endsWith('.pack')) return
      const bytes = await readFile(file)
      await rm(file)
      await writeFile(file, bytes.fill(255, bytes.length - 24, bytes.length - 20))
    }),
  'has a broken branch': (gitDir) => writeFile(path.join(gitDir, 'refs/heads/main'), 'nonsense'),
  'has a killed git’s lock': (gitDir) => writeFile(path.join(gitDir, 'refs/heads/main.lock'), ''),
}

test.each(Object.keys(DAMAGE))('a fetch mends a clone that %s', async (damage) => {
  const { origin, gitDir, remote } = await makeClone()
  await DAMAGE[damage]!(gitDir)
  const head = await origin.commit({ 'b.txt': 'b' })
  await updateClone(gitDir, remote)
  expect(await findCommit(gitDir, 'refs/heads/main')).toBe(head)
  expect(await holdsCommit(gitDir, head)).toBe(true)
})

test.each(Object.keys(DAMAGE))('a commit can be had from a clone that %s', async (damage) => {
  const { gitDir, remote, first } = await makeClone()
  await DAMAGE[damage]!(gitDir)
  await obtainCommit(gitDir, first, () => remote)
  expect(await listTree(gitDir, first)).toMatchObject([{ path: 'a.txt' }])
  expect(String(await readBlob(gitDir, `${first}:a.txt`))).toBe('a')
})

test('a fetch that finds nothing new mends a clone that has lost only its past', async () => {
  const { origin, gitDir, remote, first } = await makeClone()
  const old: string[] = []
  await eachPack(gitDir, async (file) => void old.push(file))
  await origin.commit({ 'a.txt': 'another' })
  await updateClone(gitDir, remote)
  for (const file of old) await rm(file)
  await updateClone(gitDir, remote)
  expect(await holdsCommit(gitDir, first)).toBe(true)
})

test.runIf(existsSync('/dev/full'))('a full disk is named, keeps the clone, and the next fetch goes on', async () => {
  const { origin, gitDir, remote, first } = await makeClone()
  // git appends to a branch's log if there is one, and every write to this device fails for lack of space.
  const log = path.join(gitDir, 'logs/refs/heads/main')
  await mkdir(path.dirname(log), { recursive: true })
  await symlink('/dev/full', log)
  const head = await origin.commit({ 'b.txt': 'b' })
  await expect(updateClone(gitDir, remote)).rejects.toMatchObject({ problem: 'setup', message: DISK_FULL })
  expect(await findCommit(gitDir, 'refs/heads/main')).toBe(first)
  expect(isDiskFull(await writeFile(log, 'x').catch((error) => error))).toBe(true)
  await rm(log)
  await updateClone(gitDir, remote)
  expect(await findCommit(gitDir, 'refs/heads/main')).toBe(head)
})

test('follows new, deleted and rewritten branches, and keeps the commits that they dropped', async () => {
  const { origin, gitDir, remote, first } = await makeClone()
  await origin.git('branch', 'topic')
  await updateClone(gitDir, remote)
  await origin.git('branch', '--move', 'topic', 'topic/one')
  await origin.git('commit', '--amend', '--message', 'Reworded')
  await updateClone(gitDir, remote)
  expect(await findCommit(gitDir, 'refs/heads/main')).toBe(await origin.head())
  expect(await findCommit(gitDir, 'refs/heads/topic')).toBeNull()
  expect(await findCommit(gitDir, 'refs/heads/topic/one')).toBe(first)
})

test('a lost clone gets back a commit that is on no branch, and says so when the host has none', async () => {
  const { origin, gitDir, remote, first } = await makeClone()
  await origin.git('commit', '--amend', '--message', 'Reworded')
  await rm(gitDir, { recursive: true })
  await obtainCommit(gitDir, first, () => remote)
  expect(await holdsCommit(gitDir, first)).toBe(true)
  await expect(obtainCommit(gitDir, 'a'.repeat(40), () => remote)).rejects.toThrow(/no longer in the repository/)
})

test('a failed fetch leaves the clone as it was', async () => {
  const { origin, gitDir, remote, first } = await makeClone()
  await rm(origin.dir, { recursive: true })
  await expect(updateClone(gitDir, remote)).rejects.toThrow(/There is no folder/)
  await obtainCommit(gitDir, first, () => remote)
  expect(await holdsCommit(gitDir, first)).toBe(true)
})

test('clones a shallow folder', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const head = await origin.commit({ 'b.txt': 'b' })
  await origin.git('clone', '--quiet', '--depth=1', `file://${origin.dir}`, origin.beside('shallow'))
  await updateClone(origin.beside('clone.git'), makeRemote(origin.beside('shallow')))
  expect(await findCommit(origin.beside('clone.git'), 'refs/heads/main')).toBe(head)
})

test('takes a partial clone that lacks only large files, and follows its branches', async () => {
  const small = Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`${n}.txt`, `file ${n}`]))
  const origin = await makeOrigin({ ...small, 'large.bin': 'x'.repeat(5_000) })
  const [partial, gitDir] = [origin.beside('partial'), origin.beside('clone.git')]
  await origin.git('config', 'uploadpack.allowFilter', 'true')
  await origin.git('clone', '--bare', '--filter=blob:limit=1k', `file://${origin.dir}`, partial)
  await origin.git('-C', partial, 'branch', 'side')
  await updateClone(gitDir, makeRemote(partial))
  expect(await findCommit(gitDir, 'side')).toBe(await origin.head())

  const next = await origin.commit({ '0.txt': 'changed' })
  await origin.git('-C', partial, 'fetch', 'origin', 'main:main')
  await origin.git('-C', partial, 'branch', '-m', 'side', 'side/renamed')
  await updateClone(gitDir, makeRemote(partial))
  expect([await findCommit(gitDir, 'main'), await findCommit(gitDir, 'side')]).toEqual([next, null])
  expect(await holdsCommit(gitDir, next)).toBe(true)
  expect(await holdsCommit(gitDir, 'f'.repeat(40))).toBe(false)
})

test('explains a folder that is a clone without files, with or without its settings, and one with SHA-256 ids', async () => {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const fetchFrom = (name: string) => updateClone(origin.beside('clone.git'), makeRemote(origin.beside(name)))
  await origin.git('config', 'uploadpack.allowFilter', 'true')
  await origin.git('clone', '--bare', '--filter=blob:none', `file://${origin.dir}`, origin.beside('partial'))
  await expect(fetchFrom('partial')).rejects.toThrow(/partial clone/)
  await rm(origin.beside('partial/config'))
  await expect(fetchFrom('partial')).rejects.toThrow(/partial clone/)
  await origin.git('init', '--object-format=sha256', origin.beside('newer'))
  await origin.git('-C', origin.beside('newer'), 'commit', '--allow-empty', '--message', 'First')
  await expect(fetchFrom('newer')).rejects.toThrow(/SHA-256/)
})

test('an empty repository’s clone holds the empty root, which needs no host to rebuild', async () => {
  const origin = await makeOrigin()
  const gitDir = origin.beside('clone.git')
  await updateClone(gitDir, makeRemote(origin.dir))
  expect(await listTree(gitDir, EMPTY_ROOT)).toEqual([])
  await rm(gitDir, { recursive: true })
  await obtainCommit(gitDir, EMPTY_ROOT, () => expect.unreachable())
  expect(await holdsCommit(gitDir, EMPTY_ROOT)).toBe(true)
})

test('several callers at once share one fetch, after a killed holder’s lock has gone stale', async () => {
  const { gitDir, remote, first } = await makeClone()
  await rm(gitDir, { recursive: true })
  await mkdir(`${gitDir}.lock`)
  await utimes(`${gitDir}.lock`, 0, 0)
  let fetches = 0
  await Promise.all(Array.from({ length: 6 }, () => obtainCommit(gitDir, first, () => (fetches++, remote))))
  expect(fetches).toBe(1)
})
