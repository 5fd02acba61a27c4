import { expect } from 'vitest'
import { startPlan } from '@/lib/engine/plan/start-plan'
import { commandContext } from '@/lib/engine/testing/make-plan'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import type { Database } from '@/lib/server/core/database/client'
import { test } from '@/lib/server/testing/database'
import { draftArtifactJob } from './draft-artifact'
import { NO_SHUTDOWN, storeShopPlan } from './testing/stored-plan'

async function started(db: Database) {
  const { plan } = startPlan(
    { key: '2027-01-04-001', request: EXPORT_PROBLEM, mode: 'smart', pace: 'full' },
    commandContext(),
  )
  const job = { name: 'draft-artifact', planId: plan.id, kind: 'scope', jobId: plan.drafting.scope.jobId } as const
  return {
    ...(await storeShopPlan(db, plan)),
    draft: (jobId = job.jobId) => draftArtifactJob(db, { ...job, jobId }, NO_SHUTDOWN),
  }
}

test('the draft is written from the head commit, once however often the job is run', async ({ db }) => {
  const { draft, current, headCommit } = await started(db)
  await draft()
  const drafted = await current()
  expect(drafted.scope.problem).toContain('invoice export')
  expect(drafted.drafting.scope).toMatchObject({ jobId: null, failure: null, commit: headCommit })
  await draft()
  expect(await current()).toEqual(drafted)
})

test('a repository that cannot be read is tried once more, then fails the draft in plain words', async ({ db }) => {
  const { draft, current, shop } = await started(db)
  await shop.dispose()
  await draft()
  await draft((await current()).drafting.scope.jobId)
  expect((await current()).drafting.scope).toMatchObject({ jobId: null, failure: expect.stringMatching(/folder/i) })
})

test('the job of a deleted plan ends quietly', async ({ db }) => {
  const { draft } = await started(db)
  await db.plan.deleteMany()
  await expect(draft()).resolves.toBeUndefined()
})
