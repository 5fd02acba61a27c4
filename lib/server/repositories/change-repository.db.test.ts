import { expect } from 'vitest'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { test } from '@/lib/server/testing/database'
import { listRepositories } from './browse'
import { connectRepository, removeRepository } from './connect'
import { setGateLevel } from './policy-settings'
import { connect, connectedFolder } from './testing/connected'

test('a branch is connected once, even when asked for twice at once', async ({ db }) => {
  const { origin, asAdmin, workspace } = await connectedFolder(db, { 'a.txt': 'a' })
  await origin.branch('next')
  const again = () => connectRepository.perform(asAdmin, { workspace, location: origin.dir, branch: 'next' })
  const outcomes = await Promise.allSettled([again(), again()])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  await expect(again()).rejects.toThrow(/already connected/)
})

test('an empty repository is connected only on purpose', async ({ db }) => {
  await expect(connect(db, { location: (await makeOrigin()).dir })).rejects.toThrow(/no commits yet/)
})

test('gates are raised one by one, audited, and never lowered past their default', async ({ db }) => {
  const { asAdmin, repositoryId, view } = await connectedFolder(db, { 'a.txt': 'a' })
  await Promise.all([
    setGateLevel.perform(asAdmin, { repositoryId, gate: 'discover', level: 'gatekeeper' }),
    setGateLevel.perform(asAdmin, { repositoryId, gate: 'develop', level: 'mandatory' }),
  ])
  await expect(setGateLevel.perform(asAdmin, { repositoryId, gate: 'deliver', level: 'advisory' })).rejects.toThrow(
    /at least “Must pass”/,
  )
  expect((await view()).gatePolicy).toEqual({ discover: 'gatekeeper', develop: 'mandatory' })
  expect(await db.auditEvent.count({ where: { type: 'repository.gate-level-changed', actorName: 'Admin' } })).toBe(2)
})

test('a repository is removed only once it has no plans', async ({ db }) => {
  const { asAdmin, repositoryId, workspace } = await connectedFolder(db, { 'a.txt': 'a' })
  expect(await listRepositories.perform(asAdmin, { workspace })).toMatchObject([{ hasPlans: false }])
  await storePlan(db, repositoryId, makePlan('discover'))
  expect(await listRepositories.perform(asAdmin, { workspace })).toMatchObject([{ hasPlans: true }])
  await expect(removeRepository.perform(asAdmin, { repositoryId })).rejects.toThrow(/still has 1 plan\./)
  await db.plan.deleteMany()
  await removeRepository.perform(asAdmin, { repositoryId })
  expect(await db.repository.count()).toBe(0)
})
