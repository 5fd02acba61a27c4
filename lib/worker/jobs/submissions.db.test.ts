import { randomUUID } from 'node:crypto'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect } from 'vitest'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { seenOf } from '@/lib/engine/reviews/seen'
import { taskBrief } from '@/lib/engine/tasks/task-brief'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { checkedOperations, KEY, restClient, SUBMISSIONS } from '@/lib/server/api/testing/api-scene'
import { addComment } from '@/lib/server/comments/comments'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { loadPlanByKey } from '@/lib/server/plans/load-plan'
import { test } from '@/lib/server/testing/database'
import { makeToken } from '@/lib/server/tokens/testing/make-token'
import { auditImportJob } from './audit-import'
import { runGate } from './run-gate'
import { NO_SHUTDOWN, storeShopPlan } from './testing/stored-plan'

const TEXT = '# Retry a failed export\n\n- [ ] Update the retry limit of exports in `src/export/retry.ts`\n'

async function board(db, gatePolicy = {}) {
  const { team } = await storeShopPlan(db, makePlan(), { gatePolicy })
  const api = restClient(db, (await makeToken(db, team.member, team.workspace.slug)).secret)
  const stored = async (key) => (await loadPlanByKey(db, team.workspace.id, key)).plan

  /** Does the worker's jobs for as long as the request takes. */
  async function submit(sent, headers = {}) {
    const answer = api('POST /submissions', { wait: 30, ...sent }, headers)
    while (!(await Promise.race([answer, sleep(20)]))) {
      for (const { id: importId } of await db.planImport.findMany())
        await auditImportJob(db, { name: 'audit-import', importId }, NO_SHUTDOWN)
      for (const { id: planId, state } of await db.plan.findMany()) {
        const runId = state.gates.deliver.run?.id
        if (runId) await runGate(db, { name: 'run-gate', planId, gate: 'deliver', runId }, NO_SHUTDOWN)
      }
    }
    return (await answer).body
  }

  async function asAdmin(key, command) {
    const plan = await stored(key)
    const input = { planId: plan.id, idempotencyKey: randomUUID(), command: { ...command, seen: seenOf(plan) } }
    await commandPlan.perform({ db, caller: team.admin }, input)
  }
  return { team, api, stored, submit, asAdmin }
}

test('a submitted plan is blocked, mended, sent back by a reviewer, signed off and claimed', async ({ db }) => {
  const { team, api, stored, submit, asAdmin } = await board(db, { signOff: 'always' })
  expect((await api('GET /repositories')).body.items).toMatchObject([{ signOff: 'always' }])
  const wrong = await submit({ markdown: TEXT.replace('retry.ts', 'rerty.ts') })
  expect(wrong).toMatchObject({
    status: 'blocked',
    needsSignOff: true,
    refuted: [{ path: 'src/export/rerty.ts', reason: expect.stringContaining('src/export/retry.ts') }],
  })
  expect(wrong.findings).toContainEqual(expect.objectContaining({ severity: 'error', line: 3 }))

  const { id: plan, revision, status } = await submit({ markdown: TEXT, plan: wrong.id })
  expect([plan, status]).toEqual([wrong.id, 'waiting'])
  const comment = { planId: (await stored(plan)).id, commentId: 'why', to: WHOLE_PLAN, text: 'How often?' }
  await addComment.perform({ db, caller: team.admin }, comment)
  const news = api(`GET /plans/${plan}/verdict?after=${(await stored(plan)).revision}&wait=30`)
  await asAdmin(plan, { type: 'review', verdict: 'changes', note: 'Name the limit.' })
  expect((await news).body).toMatchObject({
    reviews: [{ by: 'Admin', verdict: 'changes', note: 'Name the limit.' }],
    comments: [{ by: 'Admin', text: 'How often?' }],
  })

  const revised = `${TEXT}  - The limit is five.\n`
  expect((await submit({ markdown: revised, plan })).revision).toBeGreaterThan(revision)
  expect((await api(`GET /plans/${plan}`)).body).toMatchObject({
    awaitedReviewers: ['Admin'],
    signOff: { status: 'waiting' },
  })
  expect((await api(`POST /plans/${plan}/claims`)).status).toBe(409)
  await asAdmin(plan, { type: 'signOff' })
  expect(await submit({ markdown: revised })).toMatchObject({ id: plan, status: 'ready', signedOffBy: 'Admin' })
  expect((await api(`POST /plans/${plan}/claims`)).body.brief).toContain('The limit is five.')

  // Only a task's own words differ.
  const slipped = await submit({ markdown: revised.replace('five', 'fifty'), plan })
  expect(slipped).toMatchObject({ status: 'waiting', signedOffBy: null })
})

test('a step that lists no test is given the command for a test of its file, if there is one', async ({ db }) => {
  const { stored, submit } = await board(db)
  const steps = ['export/queue.ts', 'export/queue.test.ts', 'menu.ts'].map((name) => `- [ ] Update \`src/${name}\`\n`)
  const plan = await stored((await submit({ markdown: `# Retry a failed invoice export\n\n${steps.join('')}` })).id)
  // The shop names no test runner.
  plan.conventions.runners = [{ folder: '', pattern: '', command: 'run ', target: 'file' }]
  const command = 'run src/export/queue.test.ts'
  expect(plan.tasks.map((task) => taskBrief(plan, task).testCommand)).toEqual([command, command, null])
})

test('a repeat makes no second plan, and what cannot be a revision is refused', async ({ db }) => {
  const { submit } = await board(db)
  const key = { 'Idempotency-Key': 'first' }
  const first = await submit({ markdown: TEXT }, key)
  expect(first).toMatchObject({ status: 'ready', needsSignOff: false })
  const { revision } = await submit({ markdown: TEXT.replace('limit', 'count'), plan: first.id })
  expect(await submit({ markdown: TEXT }, key)).toMatchObject({ id: first.id, revision })
  expect(await db.plan.count()).toBe(2)
  expect((await submit({ markdown: TEXT, plan: KEY })).error.message).toContain('drafted on the board')
  expect((await submit({ markdown: ' ' })).error.message).toContain('empty')
  expect([...checkedOperations]).toEqual(expect.arrayContaining(SUBMISSIONS))
})
