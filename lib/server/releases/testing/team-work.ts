import { randomUUID } from 'node:crypto'
import { expect, onTestFinished } from 'vitest'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { versionOf } from '@/lib/engine/plan/fields'
import { seenOf } from '@/lib/engine/reviews/seen'
import { EXPORT_PROBLEM } from '@/lib/grounding/testing/shop'
import type { TestRepository } from '@/lib/repo/testing/make-repository'
import { outcomeOf } from '@/lib/server/accounts/testing/accounts'
import type { Database } from '@/lib/server/core/database/client'
import { startBareHost } from '@/lib/server/hosts/testing/stand-in'
import { MODEL, MODEL_KEY, startModelServer } from '@/lib/server/llm/testing/model-server'
import { COMMAND_CASES } from '@/lib/server/core/testing/all-cases'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import type { Team } from '@/lib/server/testing/team'
import { OPERATIONS } from '@/lib/server/core/testing/all-operations'
import { startReceiver } from '@/lib/server/webhooks/testing/receiver'
import { workOff } from './release'

const operations = Object.fromEntries(OPERATIONS.map((operation) => [operation.name, operation]))

const IMPORTED =
  '- [x] T001 Queue each export in src/export/queue.ts\n- [ ] T002 Retry in src/export/rerty.ts (depends on T001)\n'

/** A plan for each type of command, as that command leaves it. Its jobs are dropped, since its commit is made up. */
export async function leaveEveryCommand(db: Database, team: Team, repositoryId: string) {
  for (const [index, caseFor] of Object.values(COMMAND_CASES).entries()) {
    const [plan, command] = caseFor(team.member, team)
    const planId = randomUUID()
    await storePlan(db, repositoryId, { ...plan, id: planId, key: `2024-01-01-${100 + index}` })
    await operations.commandPlan.perform({ db, caller: team.member }, { planId, idempotencyKey: planId, command })
  }
  await db.$executeRaw`DELETE FROM graphile_worker._private_jobs`
}

/** Uses every feature that stores something, with the real jobs. Gives the key of the plan that it published. */
export async function workAsTeam(db: Database, databaseUrl: string, team: Team, shop: TestRepository) {
  const [model, receiver] = [await startModelServer('openai-compatible'), await startReceiver()]
  onTestFinished(() => Promise.all([model.stop(), receiver.stop()]).then(() => {}))
  const context: Record<string, string> = { workspace: team.workspace.slug }
  async function perform(name: string, input = {}, caller = team.owner) {
    const answer = await operations[name].perform(
      { db, caller },
      { ...context, idempotencyKey: randomUUID(), ...input },
    )
    await workOff(db, databaseUrl)
    return answer
  }
  const current = async () => (await loadPlan(db, context.planId)).plan
  const command = (command: object, caller = team.member) => perform('commandPlan', { command }, caller)

  await perform('createInvitation', { role: 'viewer', email: 'teammate@example.test' })
  await perform('createResetLink', { userId: team.viewer.id })
  await outcomeOf(perform('signIn', { email: 'nobody@example.test', password: 'not a password' }))
  await perform('createWebhook', { url: receiver.url, format: 'slack', kinds: ['mention'] })
  await perform('setModelProvider', { kind: 'openai-compatible', address: model.address, model: MODEL, key: MODEL_KEY })
  context.repositoryId = (await perform('connectRepository', { location: shop.dir, name: 'shop' })).id
  await perform('setGateLevel', { gate: 'discover', level: 'gatekeeper' })
  await perform('connectHost', { kind: 'github', ...(await startBareHost(shop.dir)) })
  await perform('setPosting', { posting: 'plans' })
  await perform('answerFolderOffer', { accepted: true })
  await perform('startTextCheck', { text: 'Retry in `src/export/retry.ts` and `src/export/absent.ts`' })
  await perform('importPlan', { importId: (await perform('startImport', { name: 'tasks.md', text: IMPORTED })).id })

  context.planId = (await perform('createPlan', { request: EXPORT_PROBLEM, mode: 'autopilot' }, team.member)).id
  for (let round = 0; round < 4 && (await current()).phase !== 'complete'; round++) {
    const plan = await current()
    if (plan.phase === 'develop') {
      model.replies.push({ says: { approach: 'Retry in `src/export/retry.ts`.', units: [] } })
      await perform('sendModelRequest', { requestId: (await perform('prepareModelRequest', { purpose: 'design' })).id })
      const [field, value] = ['design.rolloutNotes', 'Roll out “quietly”: 日本語 🧭']
      await command({ type: 'edit', field, value, version: versionOf(plan, field) })
      await perform('startDesignReview')
    }
    await command({ type: 'advance', from: plan.phase })
  }
  await command({ type: 'requestReview', reviewerIds: [team.admin.id] })
  await command({ type: 'review', verdict: 'approved', seen: seenOf(await current()) }, team.admin)
  await perform('addComment', { commentId: randomUUID(), to: WHOLE_PLAN, text: 'Is this needed, @Member?' })
  await command({ type: 'createTasks' })
  const { key, tasks } = await current()
  await command({ type: 'assignTask', taskId: tasks[0].id, assigneeId: team.member.id })
  await command({ type: 'tickStep', taskId: tasks[0].id, step: 'Red', done: true })
  await shop.commit(
    { [tasks[0].files.modify[0]]: 'export const retries = 3\n' },
    `Retry three times (${key}-${tasks[0].label})`,
  )
  await perform('fetchRepository')
  await command({ type: 'setTicket', url: 'https://tracker.example.test/SHOP-1' })
  await command({ type: 'publish', pullRequest: true })
  expect(await current()).toMatchObject({ commits: [{}], pullRequests: [{}], publishing: { job: null, failure: null } })
  return key
}
