import { randomUUID } from 'node:crypto'
import { expect, vi } from 'vitest'
import { seenOf } from '@/lib/engine/reviews/seen'
import { awaitingSignOff } from '@/lib/engine/reviews/testing/reviewed'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { COMMIT, makeCitation, makePlan } from '@/lib/engine/testing/make-plan'
import { addComment } from '@/lib/server/comments/comments'
import type { Database } from '@/lib/server/core/database/client'
import { readInbox } from '@/lib/server/inbox/inbox'
import { reportToPlan } from '@/lib/server/plans/change-plan'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { test } from '@/lib/server/testing/database'
import { apiScene, checkedOperations, KEY, makeEvidence, TEAMWORK } from './testing/api-scene'

const PLAN = `/plans/${KEY}`
const stored = async (db: Database, id: string) => (await loadPlan(db, id))!.plan

test('a request for changes reaches the agent, which makes them and asks again', async ({ db }) => {
  const { api, plan, team } = await apiScene(db, awaitingSignOff())
  await db.repository.updateMany({ data: { gatePolicy: { signOff: 'always' } } })
  const give = async (command: object) =>
    commandPlan.perform(
      { db, caller: team.admin },
      {
        planId: plan.id,
        idempotencyKey: randomUUID(),
        command: { ...command, seen: seenOf(await stored(db, plan.id)) },
      },
    )
  const waiting = api(`GET ${PLAN}?wait=30`)
  await give({ type: 'review', verdict: 'changes', note: 'Say what happens to old exports.' })
  const { next, reviews, signOff, delivery } = (await waiting).body
  expect(next).toEqual({
    step: 'edit',
    message: expect.stringContaining('Admin asked for changes: “Say what happens'),
  })
  expect(reviews).toMatchObject([{ by: 'Admin', note: 'Say what happens to old exports.', outdated: false }])
  expect(signOff.status).toBe('changes-requested')

  const edited = await api(`PATCH ${PLAN}`, { delivery: { version: delivery.version, overview: 'Old ones stay.' } })
  expect(edited.body.next.message).toMatch(/^The sign-off waits.*ask_for_review/)
  expect((await api(`POST ${PLAN}/review-requests`, { reviewers: ['Viewer'] })).body.error.message).toContain('Admin')
  expect((await api(`POST ${PLAN}/review-requests`, { note: 'Done.' })).body).toMatchObject({
    next: { step: 'person' },
    reviews: [{ outdated: true }],
    awaitedReviewers: ['Admin'],
    signOff: { status: 'waiting' },
  })
  await give({ type: 'signOff' })
  expect((await api(`GET ${PLAN}`)).body.signOff).toMatchObject({ status: 'given', by: 'Admin', awaited: [] })
})

test('proposed work waits in the inbox, and the agent learns what was decided', async ({ db }) => {
  const { api, plan, team, workspace } = await apiScene(db, slicedPlan())
  const asMember = { db, caller: team.member }
  const propose = (criterion: string) =>
    api(`POST ${PLAN}/proposed-work`, { task: 'T01', criterion, reason: 'I saw it.' })
  const [torn, old] = [(await propose('A torn file is set aside')).body, (await propose('Old files are deleted')).body]
  expect((await propose('a torn file is set aside.')).body.id).toBe(torn.id)
  expect((await api(`GET ${PLAN}`)).body).toMatchObject({ proposedWork: 2, tasks: { total: 2 } })
  expect((await readInbox.perform(asMember, { workspace })).items.map(({ id }) => id)).toEqual([torn.id, old.id])

  for (const [proposalId, accept] of [
    [torn.id, true],
    [old.id, false],
  ]) {
    const command = {
      type: 'decideProposedWork',
      proposalId,
      accept,
      note: accept ? '' : 'Another plan does.',
    } as const
    await commandPlan.perform(asMember, { planId: plan.id, idempotencyKey: proposalId, command })
  }
  expect((await api(`GET ${PLAN}/proposed-work`)).body.items).toMatchObject([
    { status: 'accepted', task: `${KEY}-T03` },
    { status: 'declined', task: null, decision: { by: 'Member', note: 'Another plan does.' } },
  ])
  expect((await readInbox.perform(asMember, { workspace })).items).toEqual([])
})

test('a comment is answered and resolved', async ({ db }) => {
  const { api, plan, team } = await apiScene(db, slicedPlan())
  const to = { kind: 'task', id: 'task-2' } as const
  await addComment.perform({ db, caller: team.admin }, { planId: plan.id, commentId: 'why', to, text: 'Why two?' })
  const texts = async (query: string) => (await api(`GET ${PLAN}/comments?${query}`)).body.items.map(({ text }) => text)
  expect([await texts('status=open&task=T02'), await texts('task=T01')]).toEqual([['Why two?'], []])
  await api(`POST ${PLAN}/comments`, { thread: 'why', text: 'One writes.', resolve: true })
  expect([await texts('status=open'), await texts('status=resolved')]).toEqual([[], ['Why two?', 'One writes.']])
})

test('evidence names what it speaks of, and the research can be edited', async ({ db }) => {
  const { api, plan } = await apiScene(db, makePlan('develop'))
  await api(`POST ${PLAN}/ground`)
  const warnings = [{ kind: 'unknown-symbol', subject: 'flushQueue', message: 'Not in the code.' }]
  const runId = (await stored(db, plan.id)).gates.develop.run!.id
  await reportToPlan(db, plan.id, {
    type: 'runFinished',
    gate: 'develop',
    runId,
    evidence: makeEvidence({ warnings }),
    citations: [],
  })
  expect((await api(`GET ${PLAN}/evidence/develop`)).body.warnings).toEqual(['flushQueue: Not in the code.'])

  const research = { version: (await api(`GET ${PLAN}`)).body.research.version, constraints: ['No new library'] }
  expect((await api(`PATCH ${PLAN}`, { research })).body.research.constraints).toEqual(['No new library'])
  expect((await api(`PATCH ${PLAN}`, { research })).body.error.code).toBe('stale')
})

test('drift, collisions and the commits that back a task can be read', async ({ db }) => {
  const plan = slicedPlan()
  const drift = { state: 'changed', commit: COMMIT, now: makeCitation(undefined, ['new']) } as const
  plan.citations = [{ ...makeCitation(undefined, ['old']), id: 'cited', unitId: 'u1', drift }]
  const links = [{ taskId: 'task-1', state: 'named' } as const]
  plan.commits = [
    { id: COMMIT, subject: 'Keep', author: '', at: '', branch: 'main', links, outside: ['a.ts'], outsideCount: 1 },
  ]
  const { api, addPlan } = await apiScene(db, plan)
  await addPlan({ ...makePlan(), key: '2027-01-04-002' })
  expect((await api(`GET ${PLAN}/drift`)).body.items).toMatchObject([
    { unit: 'U1', before: { lines: ['old'] }, now: { lines: ['new'] } },
  ])
  expect((await api(`GET ${PLAN}/collisions`)).body.plans).toMatchObject([
    { id: '2027-01-04-002', files: [{ path: 'src/export/step1.ts', changedBy: 'both' }, {}] },
  ])
  expect((await api(`GET ${PLAN}/tasks`)).body.items).toMatchObject([
    { backed: true, flag: 'code-without-tick' },
    { backed: false, flag: null },
  ])
  expect((await api(`GET ${PLAN}/tasks/T01`)).body.commits).toMatchObject([{ commit: COMMIT, outside: ['a.ts'] }])
})

test('plans and code are searched, and a fetch is asked for', async ({ db }) => {
  const { api } = await apiScene(db)
  expect((await api('GET /search/plans?text=disk')).body.plans).toMatchObject([
    { id: KEY, match: expect.stringContaining('queued export to disk') },
  ])
  expect((await api('GET /search/plans?text=telescope')).body.plans).toEqual([])

  const searching = api('GET /search/code?text=Keep+exports')
  const { id } = await vi.waitFor(() => db.textCheck.findFirstOrThrow({ where: { text: 'Keep exports' } }), 10_000)
  const commits = [
    { id: COMMIT, subject: 'Keep orders', date: '2026-01-01', files: ['a.ts'], fileCount: 1, reasons: [] },
  ]
  await db.textCheck.update({ where: { id }, data: { evidence: makeEvidence({ commits }) } })
  expect((await searching).body.commits).toMatchObject([{ commit: COMMIT, subject: 'Keep orders' }])

  expect((await api('GET /repositories')).body.items).toMatchObject([{ fetching: false }])
  expect((await api('POST /repositories/shop/fetch')).body).toMatchObject({ name: 'shop', fetching: true })
})

test('each of these operations has had a response checked against the OpenAPI document', () => {
  expect([...checkedOperations]).toEqual(expect.arrayContaining(TEAMWORK))
})
