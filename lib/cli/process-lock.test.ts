import { spawnSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { tryLock, withLock } from './process-lock'
import { temporaryFolder } from './testing/temporary-folder'

test('a held lock names its holder, and is free again after work that failed', async () => {
  const file = `${temporaryFolder()}/lock`
  const work = async () => {
    expect(tryLock(file)).toEqual({ heldBy: process.pid })
    throw new Error('The work failed.')
  }
  await expect(withLock(file, work)).rejects.toThrow('The work failed.')
  expect(tryLock(file)).toHaveProperty('release')
})

test.each([
  ['a process that has ended', `${spawnSync('true').pid} 1`],
  ['an earlier process with the same id', `${process.pid} 1`],
  ['nobody', ''],
])('a lock left by %s is taken over', (_, lock) => {
  expect(tryLock(`${temporaryFolder({ lock })}/lock`)).toHaveProperty('release')
})
