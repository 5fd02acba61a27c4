import { expect } from 'vitest'
import { newSurvey } from '@/lib/engine/interview/testing/survey'
import { after } from '@/lib/engine/testing/make-plan'
import { test } from '@/lib/server/testing/database'
import { studyRepository } from './study-repository'
import { NO_SHUTDOWN, storeShopPlan } from './testing/stored-plan'

async function switched(db) {
  const plan = after(newSurvey(), { type: 'switchToEngineering' })
  const job = { name: 'study-repository', planId: plan.id }
  async function study() {
    await studyRepository(db, { ...job, purpose: 'facts', jobId: plan.facts.jobId }, NO_SHUTDOWN)
    await studyRepository(db, { ...job, purpose: 'advice', jobId: plan.engineering.jobId }, NO_SHUTDOWN)
  }
  return { ...(await storeShopPlan(db, plan)), study }
}

test('facts and advice are read from the head commit, once however often the jobs are run', async ({ db }) => {
  const { study, current, shop } = await switched(db)
  await study()
  const studied = await current()
  expect(studied.facts).toMatchObject({ jobId: null, failure: null })
  expect(studied.engineering).toMatchObject({ jobId: null, advice: { commit: await shop.head() } })
  expect(studied.engineering.decisions).not.toEqual([])
  await study()
  expect(await current()).toEqual(studied)
})

test('a repository that cannot be read fails both in plain words', async ({ db }) => {
  const { study, current, shop } = await switched(db)
  await shop.dispose()
  await study()
  const failed = { jobId: null, failure: expect.stringMatching(/folder/i) }
  expect(await current()).toMatchObject({ facts: failed, engineering: failed })
})
