import { expect } from 'vitest'
import { withConnection } from '@/lib/server/core/database/administration'
import { test } from '@/lib/server/testing/database'
import { enqueue } from './jobs'

const job = { name: 'read-back', repositoryId: 'one' } as const

test('a job waits once, and again if a worker takes it just as it is asked for', async ({ db, databaseUrl }) => {
  const jobs = () => db.$queryRaw`SELECT locked_by FROM graphile_worker.jobs ORDER BY id`
  await enqueue(db, job)
  await enqueue(db, job)
  expect(await jobs()).toEqual([{ locked_by: null }])

  await withConnection(databaseUrl, async (worker) => {
    await worker.query("BEGIN; UPDATE graphile_worker._private_jobs SET locked_by = 'worker', locked_at = now()")
    const asking = db.$transaction((tx) => enqueue(tx, job))
    const blocked = () => db.$queryRaw`
      SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
    await expect.poll(blocked, { timeout: 10_000 }).toHaveLength(1)
    await worker.query('COMMIT')
    await asking
  })
  expect(await jobs()).toEqual([{ locked_by: 'worker' }, { locked_by: null }])
})
