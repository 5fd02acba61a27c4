import { expect } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { enqueue } from '@/lib/server/core/jobs'
import { test } from '@/lib/server/testing/database'
import { giveUpExhaustedJobs } from './give-up'
import { storeShopPlan } from './testing/stored-plan'

test.for([
  ['gate', { type: 'advance', from: 'deliver' }, (plan) => plan.gates.deliver.run],
  ['draft', { type: 'draftAgain', kind: 'design' }, (plan) => plan.drafting.design.jobId],
  ['publish', { type: 'publish' }, (plan) => plan.publishing.job],
] as const)('a plan stops waiting for a %s whose job has no attempts left', async ([, asked, awaited], { db }) => {
  const { command, current } = await storeShopPlan(db, makePlan('deliver'))
  await db.$executeRaw`DELETE FROM graphile_worker._private_jobs`
  const waitedFor = awaited(await command(asked))
  expect(waitedFor).toBeTruthy()
  const leave = async (attempts: number) => {
    await db.$executeRaw`UPDATE graphile_worker._private_jobs SET attempts = max_attempts - ${attempts}`
    await giveUpExhaustedJobs(db)
    return awaited(await current())
  }
  expect(await leave(1)).toEqual(waitedFor)
  expect(await leave(0)).not.toEqual(waitedFor)
  expect(await db.$queryRaw`SELECT 1 FROM graphile_worker.jobs WHERE attempts > 0`).toEqual([])
})

test('a job that was replaced while it ran is forgotten once it fails, and its twin stays', async ({ db }) => {
  const job = { name: 'read-back', repositoryId: 'shop' } as const
  const left = async () => {
    await giveUpExhaustedJobs(db)
    return db.$queryRaw`SELECT attempts::int FROM graphile_worker.jobs ORDER BY id`
  }
  await enqueue(db, job)
  await db.$executeRaw`UPDATE graphile_worker._private_jobs SET attempts = 1, locked_at = now(), locked_by = 'gone'`
  await enqueue(db, job)
  expect(await left()).toEqual([{ attempts: 5 }, { attempts: 0 }])
  await db.$executeRaw`SELECT graphile_worker.force_unlock_workers(ARRAY['gone'])`
  expect(await left()).toEqual([{ attempts: 0 }])
})
