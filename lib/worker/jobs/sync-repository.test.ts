import { expect, onTestFinished, test } from 'vitest'
import { GitError } from '@/lib/repo/git/git-error'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { indexInThread } from './sync-repository'

async function makePlace() {
  const repository = await makeRepository({ 'a.ts': 'export const a = 1\n', 'b.ts': 'export const b = 2\n' })
  onTestFinished(repository.dispose)
  return {
    repository,
    place: { gitDir: repository.dir, indexDir: repository.indexDir, commit: await repository.head() },
  }
}

test('it indexes with progress, and follows the repository to its next commit', async () => {
  const { repository, place } = await makePlace()
  const steps = new Set()
  expect(await indexInThread({ ...place, onProgress: ({ step }) => steps.add(step) })).toEqual({ fileCount: 2 })
  expect(steps).toContain('files')
  expect(await indexInThread({ ...place, commit: await repository.commit({ 'c.ts': '' }) })).toEqual({ fileCount: 3 })
})

test('a failure of git arrives as one', async () => {
  const { place } = await makePlace()
  await expect(indexInThread({ ...place, commit: 'f'.repeat(40) })).rejects.toBeInstanceOf(GitError)
})

test('indexing that was stopped halfway can be done again', async () => {
  const { place } = await makePlace()
  const stop = new AbortController()
  const stopped = indexInThread({ ...place, signal: stop.signal, onProgress: () => stop.abort(new Error('Enough')) })
  await expect(stopped).rejects.toThrow('Enough')
  expect(await indexInThread(place)).toEqual({ fileCount: 2 })
})
