import { readdir } from 'node:fs/promises'
import { expect } from 'vitest'
import type { Database } from '@/lib/server/core/database/client'
import type { RepositoryStatus } from '@/lib/server/core/database/generated/client'
import { removeRepository } from '@/lib/server/repositories/connect'
import { cacheRoot } from '@/lib/server/repositories/ensure-clone'
import { connectedFolder, takeJobs } from '@/lib/server/repositories/testing/connected'
import { test } from '@/lib/server/testing/database'
import { onTick } from './on-tick'

async function jobsAfter(db: Database, status: RepositoryStatus, minutes: number) {
  await db.repository.updateMany({ data: { status, attemptedAt: new Date(Date.now() - minutes * 60_000) } })
  await takeJobs(db)
  await Promise.all([onTick(db), onTick(db)])
  return takeJobs(db)
}

test('fetches a repository once its interval has passed, but not one whose first fetch failed', async ({ db }) => {
  await connectedFolder(db, { 'a.txt': 'a' })
  expect(await jobsAfter(db, 'ready', 9)).toEqual([])
  expect(await jobsAfter(db, 'ready', 11)).toEqual(['sync-repository'])
  expect(await jobsAfter(db, 'failed', 11)).toEqual([])
})

test('queues a fetch again when its job has been lost', async ({ db }) => {
  await connectedFolder(db, { 'a.txt': 'a' })
  expect(await jobsAfter(db, 'indexing', 1)).toEqual([])
  expect(await jobsAfter(db, 'indexing', 6)).toEqual(['sync-repository'])
})

test('clears the cache of a removed repository, and no other', async ({ db }) => {
  const kept = await connectedFolder(db, { 'a.txt': 'a' })
  const { asAdmin, repositoryId } = await connectedFolder(db, { 'b.txt': 'b' })
  await removeRepository.perform(asAdmin, { repositoryId })
  await onTick(db)
  expect(await readdir(cacheRoot())).toEqual([kept.repositoryId])
})
