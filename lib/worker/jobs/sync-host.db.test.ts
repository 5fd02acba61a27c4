import { expect } from 'vitest'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Database } from '@/lib/server/core/database/client'
import { FILES, FIRST_TASK, hostScene, KEY, SECOND_TASK, statusesOf, TWO } from '@/lib/server/hosts/testing/host-scene'
import { startStandIn } from '@/lib/server/hosts/testing/stand-in'
import { checkOut, git, push } from '@/lib/server/hosts/testing/test-host'
import { trustedTls } from '@/lib/server/hosts/testing/trusted-tls'
import { deletePlan } from '@/lib/server/plans/delete-plan'
import { takeJobs } from '@/lib/server/repositories/testing/connected'
import { tableTest as test } from '@/lib/server/testing/database'

const tls = await trustedTls()

/** A GitLab squash keeps only the title, as Gitea's does. */
async function start(db: Database, changes: Partial<Plan> = {}) {
  const host = await startStandIn('gitlab', tls, FILES)
  await push(host, 'main:release')
  return { host, ...(await hostScene(db, host, 'all', changes)) }
}

test('a squashed revert says what it takes out, and its own revert completes the task again', async ({ db }) => {
  const { host, propose, sync, exchange } = await start(db)
  await host.merge((await propose(`Keep exports (${KEY})`, [FIRST_TASK])).number, 'squash')
  await sync()
  async function revertLast(branch: string, title: string) {
    await checkOut(host, 'main')
    await host.work.branch(branch)
    await git(host.work.dir, 'revert', '--no-commit', 'HEAD')
    await git(host.work.dir, 'commit', '--message', title)
    await push(host, branch)
    const number = await host.openPull({ branch, title })
    await exchange()
    await host.merge(number, 'squash')
    return [(await host.comments(number))[0], statusesOf(await sync())[0]]
  }
  expect(await revertLast('out', `Revert "Keep exports (${KEY})"`)).toEqual([
    expect.stringMatching(/T01.*reverted here/),
    'not-started',
  ])
  expect(await revertLast('in', `Reapply "Keep exports (${KEY})"`)).toEqual([
    expect.stringMatching(/T01.*Merging completes it/),
    'completed',
  ])
})

test('a task that is all there is completed, though only another is named', async ({ db }) => {
  const plan = slicedPlan()
  plan.tasks[1].test = null
  const { host, propose, sync } = await start(db, plan)
  const { number } = await propose(`${KEY}-T01`, [FIRST_TASK, SECOND_TASK])
  await host.merge(number, 'squash')
  expect(statusesOf(await sync())).toEqual(['completed', 'completed', 'done'])
})

test('work for a release branch fails on its way into main, and the release itself is no plan’s', async ({ db }) => {
  const { host, propose, sync } = await start(db, { targetBranch: 'release' })
  const astray = await propose(KEY, [FIRST_TASK])
  await host.work.commit({ [TWO]: 'released' }, `${KEY}-T02`)
  await push(host, 'HEAD:release')
  await host.openPull({ branch: 'release', title: 'Bring the release in' })
  expect((await sync()).pullRequests).toMatchObject([{ number: astray.number }])
  expect(await host.statuses(astray.head)).toEqual([
    `failure: The plan ${KEY} is for another branch than this goes into.`,
  ])
  expect(await host.comments(astray.number)).toEqual([expect.not.stringContaining('Merging completes it')])
})

test('a second pull request of the same commit does not turn its status green', async ({ db }) => {
  const { host, propose, sync } = await start(db)
  const { head } = await propose(KEY, [{ 'notes.txt': 'stray' }])
  await sync()
  await push(host, 'HEAD:refs/heads/backport')
  await host.openPull({ branch: 'backport', base: 'release', title: 'Backport' })
  await sync()
  expect(await host.statuses(head)).toEqual(['failure: It changes 1 file outside the plan.'])
})

test('a deleted comment comes back with a push, and deleting the plan is told at once', async ({ db }) => {
  const { host, propose, sync, asAdmin } = await start(db)
  const { number, branch } = await propose(KEY, [FIRST_TASK])
  await sync()
  host.forge.comments.length = 0
  await host.work.commit({ 'docs/plans/notes.md': 'more' })
  await push(host, branch)
  const { id: planId } = await sync()
  expect(await host.comments(number)).toHaveLength(1)
  await takeJobs(db)
  await deletePlan.perform(asAdmin, { planId })
  expect(await takeJobs(db)).toContain('sync-host')
})
