import { afterAll, beforeAll, expect, vi } from 'vitest'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { startHttpsHost, type HttpsHost } from '@/lib/repo/remote/testing/https-host'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import type { Database } from '@/lib/server/core/database/client'
import { removeRepository } from '@/lib/server/repositories/connect'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { cancelFetch, fetchRepository } from '@/lib/server/repositories/fetch'
import { changeBranch } from '@/lib/server/repositories/remote-settings'
import { connect, connectedFolder, takeJobs } from '@/lib/server/repositories/testing/connected'
import { test } from '@/lib/server/testing/database'

let host: HttpsHost
beforeAll(async () => {
  host = await startHttpsHost()
  vi.stubEnv('GROUNDPLAN_GIT_CA_FILE', host.caFile)
  vi.stubEnv('GROUNDPLAN_INTERNAL_HOSTS', '127.0.0.1')
})
afterAll(() => host.stop())

/** A first fetch that has reached a host that does not answer until `hangUp`. Later fetches are served. */
async function stalledFetch(db: Database, signal?: AbortSignal) {
  const origin = await makeOrigin({ 'a.txt': 'a' })
  const connected = await connect(db, { location: host.serve('shop', origin.dir) })
  await takeJobs(db)
  const reached = new Promise<() => void>((resolve) =>
    host.answer('shop', (request) => resolve(() => request.socket.destroy())),
  )
  const running = connected.work(signal)
  const hangUp = await reached
  host.serve('shop', origin.dir)
  return { ...connected, origin, running, hangUp }
}

test('fetches every branch, indexes the chosen one, and asks for a drift check after later fetches', async ({ db }) => {
  const origin = await makeOrigin({ 'a.txt': 'a', 'b.txt': 'b' })
  const main = await origin.head()
  await origin.branch('topic')
  const topic = await origin.commit({ 'c.txt': 'c' })
  const { view, work, fetch, repositoryId } = await connect(db, { location: origin.dir, branch: 'main' })
  expect(await view()).toMatchObject({ status: 'queued', headCommit: null })
  expect(await takeJobs(db)).toEqual(['sync-repository'])
  expect(await work()).toMatchObject({ status: 'ready', headCommit: main, fileCount: 2, progress: null })
  expect(await findCommit((await ensureClone(db, repositoryId)).gitDir, 'refs/heads/topic')).toBe(topic)

  await origin.switchTo('main')
  const next = await origin.delete('b.txt')
  expect(await fetch()).toMatchObject({ headCommit: next, fileCount: 1, rewrittenFrom: null })
  expect(await takeJobs(db)).toContain('check-drift')
})

test('follows a force-push, and says so until the branch moves on', async ({ db }) => {
  const { origin, fetch } = await connectedFolder(db, { 'a.txt': 'a' })
  const dropped = await origin.head()
  await origin.git('commit', '--amend', '--message', 'Reworded')
  expect(await fetch()).toMatchObject({ headCommit: await origin.head(), rewrittenFrom: dropped, error: null })
  expect((await fetch()).rewrittenFrom).toBe(dropped)
  expect(await db.auditEvent.count({ where: { type: 'repository.force-pushed' } })).toBe(1)
  await origin.commit({ 'b.txt': 'b' })
  expect((await fetch()).rewrittenFrom).toBeNull()
})

test('a deleted branch keeps its last commit until another is chosen, which is no force-push', async ({ db }) => {
  const { origin, fetch, work, asAdmin, repositoryId } = await connectedFolder(db, { 'a.txt': 'a' })
  const last = await origin.head()
  await origin.git('branch', '--move', 'trunk')
  await origin.git('commit', '--amend', '--message', 'Reworded')
  expect(await fetch()).toMatchObject({
    status: 'ready',
    headCommit: last,
    error: expect.stringMatching(/"main" is no longer/),
  })
  expect((await ensureClone(db, repositoryId)).commit).toBe(last)
  await expect(changeBranch.perform(asAdmin, { repositoryId, branch: 'none' })).rejects.toThrow(
    /no branch named "none"/,
  )
  await changeBranch.perform(asAdmin, { repositoryId, branch: 'trunk' })
  expect(await work()).toMatchObject({
    branch: 'trunk',
    headCommit: await origin.head(),
    error: null,
    rewrittenFrom: null,
  })
})

test('an empty repository has a head, and picks up its first commit on whichever branch', async ({ db }) => {
  const { origin, view, fetch } = await connectedFolder(db)
  expect(await view()).toMatchObject({ status: 'ready', isEmpty: true, fileCount: 0, headCommit: expect.any(String) })
  await origin.branch('trunk')
  const first = await origin.commit({ 'a.txt': 'a' })
  expect(await fetch()).toMatchObject({ isEmpty: false, branch: 'trunk', headCommit: first, rewrittenFrom: null })
})

test('cancelling stops a running fetch, and another can follow', async ({ db }) => {
  const { running, view, fetch, asAdmin, repositoryId } = await stalledFetch(db)
  expect((await view()).status).toBe('fetching')
  await cancelFetch.perform(asAdmin, { repositoryId })
  expect(await running).toMatchObject({ status: 'failed', error: expect.stringMatching(/was cancelled/) })
  expect(await fetch()).toMatchObject({ status: 'ready', error: null })
})

test('a fetch that was cancelled while it waited does not run', async ({ db }) => {
  const { origin, asAdmin, repositoryId, work } = await connectedFolder(db, { 'a.txt': 'a' })
  const headCommit = await origin.head()
  await origin.commit({ 'b.txt': 'b' })
  await fetchRepository.perform(asAdmin, { repositoryId })
  await cancelFetch.perform(asAdmin, { repositoryId })
  expect(await work()).toMatchObject({ status: 'ready', headCommit, error: null })
})

test('a fetch asked for during another waits for it to end', async ({ db }) => {
  const { running, hangUp, work, asAdmin, repositoryId } = await stalledFetch(db)
  await fetchRepository.perform(asAdmin, { repositoryId })
  expect(await takeJobs(db)).toEqual([])
  hangUp()
  expect((await running).status).toBe('queued')
  expect(await takeJobs(db)).toEqual(['sync-repository'])
  expect((await work()).status).toBe('ready')
})

test('a fetch cut short by a shutdown is handed back, and finished by the next worker', async ({ db }) => {
  const shutdown = new AbortController()
  const { running, work } = await stalledFetch(db, shutdown.signal)
  shutdown.abort()
  await expect(running).rejects.toThrow(/cancelled/)
  expect(await work()).toMatchObject({ status: 'ready', error: null })
})

test('removing a repository ends its fetch', async ({ db }) => {
  const { running, asAdmin, repositoryId } = await stalledFetch(db)
  await removeRepository.perform(asAdmin, { repositoryId })
  expect(await running).toBeUndefined()
})
