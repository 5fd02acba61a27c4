import { expect } from 'vitest'
import type { Posting } from '@/lib/engine/hosts/code-host'
import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import type { Files } from '@/lib/repo/testing/make-repository'
import type { Database } from '@/lib/server/core/database/client'
import { connectHost, setPosting } from '@/lib/server/hosts/host-settings'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { connect } from '@/lib/server/repositories/testing/connected'
import { publishPlan } from '@/lib/worker/jobs/publish-plan'
import { syncHost } from '@/lib/worker/jobs/sync-host'
import { push, type TestHost } from './test-host'

export const KEY = '2027-01-04-001'
export const [ONE, ONE_TEST, TWO, TWO_TEST] = ['step1.ts', 'step1.test.ts', 'step2.ts', 'step2.test.ts'].map(
  (name) => `src/export/${name}`,
)
export const FILES = { [ONE]: 'one\n', [TWO]: 'two\n' }
export const FIRST_TASK = { [ONE]: 'kept\n', [ONE_TEST]: 'proven\n' }
export const SECOND_TASK = { [TWO]: 'kept too\n', [TWO_TEST]: 'proven too\n' }

export const statusesOf = ({ tasks, status }: Plan) => [...tasks.map((task) => task.status), status]

/** A team whose repository is on this host, with an approved plan of two tasks, the second after the first. */
export async function hostScene(db: Database, host: TestHost, posting: Posting = 'plans', changes: Partial<Plan> = {}) {
  const { asAdmin, repositoryId, team, view, work, fetch } = await connect(db, host.access)
  await work()
  const plan = {
    ...slicedPlan(),
    ...changes,
    createdAt: new Date().toISOString(),
    baselineCommit: await host.work.head(),
  }
  await storePlan(db, repositoryId, plan)
  const giveToken = (token: string) =>
    connectHost.perform(asAdmin, { repositoryId, kind: host.kind, url: host.url, token })
  const post = (posting: Posting) => setPosting.perform(asAdmin, { repositoryId, posting })
  await giveToken(host.token)
  await post(posting)
  const { signal } = new AbortController()
  const load = async () => (await loadPlan(db, plan.id))!.plan
  const exchange = (reads = true) => syncHost(db, { name: 'sync-host', repositoryId, reads }, signal)

  /** What a webhook or a poll sets going. */
  async function sync() {
    await exchange()
    await fetch()
    await exchange()
    return load()
  }

  const send = (command: CommandInput) =>
    planAfterCommand({ db, caller: team.member }, { planId: plan.id, idempotencyKey: crypto.randomUUID(), command })

  return {
    ...{ asAdmin, repositoryId, team, giveToken, post, load, exchange, sync, send },
    problem: async () => (await view()).host?.problem,
    /** A real host takes a moment to notice a push. */
    eventually: <Value>(read: (plan: Plan) => Value) =>
      expect.poll(async () => read(await sync()), { timeout: 30_000 }),
    async publishWithPullRequest() {
      const jobId = (await send({ type: 'publish', pullRequest: true })).publishing.job!.id
      await publishPlan(db, { name: 'publish-plan', planId: plan.id, jobId }, signal)
    },
    /** Pushes a new branch from main, with a commit for each of the changes, and opens its pull request. */
    async propose(title: string, commits: Files[], more: Partial<Parameters<TestHost['openPull']>[0]> = {}) {
      const branch = more.branch ?? `work-${crypto.randomUUID().slice(0, 4)}`
      await host.work.switchTo('main')
      await host.work.branch(branch)
      for (const [index, files] of commits.entries()) await host.work.commit(files, `Change ${index + 1} on ${branch}`)
      await push(host, branch)
      return { branch, head: await host.work.head(), number: await host.openPull({ title, ...more, branch }) }
    },
  }
}
