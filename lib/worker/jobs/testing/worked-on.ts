import type { CommandInput } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import { backingOf } from '@/lib/engine/tasks/commits'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { updateClone } from '@/lib/repo/remote/clone'
import { makeOrigin } from '@/lib/repo/remote/testing/make-remote'
import type { Database } from '@/lib/server/core/database/client'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { makeScene } from '@/lib/server/core/testing/scene'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { cacheFolders } from '@/lib/server/repositories/ensure-clone'
import { storedRemote } from '@/lib/server/repositories/stored-remote'
import { linkCommits } from '../link-commits'

export const [ONE, ITS_TEST, TWO] = ['src/export/step1.ts', 'src/export/step1.test.ts', 'src/export/step2.ts']
export const [T01, T02] = ['2027-01-04-001-T01', '2027-01-04-001-T02']

export const links = (plan: Plan) =>
  plan.commits.flatMap(({ subject, branch, links }) =>
    links.map(({ taskId, state }) => `${subject} on ${branch}: ${taskId} ${state}`),
  )
export const flags = (plan: Plan) => [...backingOf(plan).values()].map(({ flag }) => flag)

export async function workedOn(db: Database, changes: Partial<Plan> = {}) {
  const origin = await makeOrigin({ [ONE]: 'one', [ITS_TEST]: 'old', [TWO]: 'two' })
  const { team, repositoryId, addPlan } = await makeScene(db, { dir: origin.dir, commit: await origin.head() })
  await origin.branch('stale')
  await origin.commit({ [ITS_TEST]: 'left lying' }, 'Try something')
  await origin.switchTo('main')
  const plan = { ...slicedPlan(), baselineCommit: await origin.commit({ [ITS_TEST]: 'older' }), ...changes }
  await addPlan(plan)
  async function fetched() {
    const data = { headBranch: 'main', headCommit: await origin.git('rev-parse', 'main') }
    const repository = await db.repository.update({ where: { id: repositoryId }, data })
    await updateClone(cacheFolders(repositoryId).gitDir, storedRemote(repository), {})
    await linkCommits(db, repositoryId, new AbortController().signal)
    return (await loadPlan(db, plan.id))!.plan
  }
  const send = (command: CommandInput) =>
    planAfterCommand({ db, caller: team.member }, { planId: plan.id, idempotencyKey: crypto.randomUUID(), command })
  async function addRival(units, more: Partial<Plan> = {}) {
    const rival = { ...slicedPlan(units), key: '2027-01-04-002', baselineCommit: plan.baselineCommit, ...more }
    await addPlan(rival)
    return async () => (await loadPlan(db, rival.id))!.plan
  }
  return { origin, fetched, send, addRival }
}
