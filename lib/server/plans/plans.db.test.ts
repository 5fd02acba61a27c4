import { randomUUID } from 'node:crypto'
import { expect, onTestFinished } from 'vitest'
import { after, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import { makeRepository } from '@/lib/repo/testing/make-repository'
import { loadPlan } from './load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { planAfterCommand } from '@/lib/server/plans/testing/send-command'
import { createPlan } from './create-plan'
import { deletePlan } from './delete-plan'
import { readBoard } from '@/lib/server/board/read-board'
import { readInbox } from '@/lib/server/inbox/inbox'

async function arrange(db, plan = makePlan('discover')) {
  const team = await makeTeam(db)
  const { id: repositoryId } = await db.repository.create({
    data: { workspaceId: team.workspace.id, name: 'unread', kind: 'local', location: '/none', branch: 'main' },
  })
  await storePlan(db, repositoryId, plan)
  const planId = plan.id
  return {
    ...team,
    planId,
    send: (caller, command, idempotencyKey = randomUUID()) =>
      planAfterCommand({ db, caller }, { planId, idempotencyKey, command }),
    create: (more = {}) =>
      createPlan.perform(
        { db, caller: team.member },
        { repositoryId, idempotencyKey: randomUUID(), request: 'Export as CSV', ...more },
      ),
  }
}
const today = () => new Date().toISOString().slice(0, 10)
const jobs = (db) => db.$queryRaw`SELECT task_identifier AS name FROM graphile_worker.jobs`

test('plans created at once get consecutive keys, and a deleted one’s is not used again', async ({ db }) => {
  const { create, admin } = await arrange(db)
  const plans = (await Promise.all([create(), create(), create()])).sort((a, b) => a.key.localeCompare(b.key))
  expect(plans.map(({ key }) => key)).toEqual(['001', '002', '003'].map((number) => `${today()}-${number}`))
  await deletePlan.perform({ db, caller: admin }, { planId: plans[2].id })
  expect((await create()).key).toBe(`${today()}-004`)
  expect(await db.auditEvent.count({ where: { planKey: plans[2].key } })).toBe(2)
})

test('a key is one above the day’s highest in the repository', async ({ db }) => {
  const { create, workspace } = await arrange(db)
  const repo = await makeRepository({
    [`docs/plans/${today()}-041-export.md`]: '#',
    'docs/plans/2020-01-01-900-old.md': '#',
  })
  onTestFinished(() => repo.dispose())
  const headCommit = await repo.commit({ 'a.txt': 'a' })
  const { id } = await db.repository.create({
    data: { workspaceId: workspace.id, name: 'shop', kind: 'local', location: repo.dir, branch: 'main', headCommit },
  })
  expect((await create({ repositoryId: id })).key).toBe(`${today()}-042`)
})

test('a request or a command sent twice under one key happens once', async ({ db }) => {
  const { create, send, member } = await arrange(db)
  const [first, second] = await Promise.all([create({ idempotencyKey: 'once' }), create({ idempotencyKey: 'once' })])
  expect(second).toEqual(first)
  const skip = () => send(member, { type: 'skipGate', gate: 'discover' }, 'twice')
  expect((await Promise.all([skip(), skip()])).map(({ phase }) => phase)).toEqual(['define', 'define'])
  expect(await db.auditEvent.count({ where: { type: 'gate.skipped' } })).toBe(1)
})

test('text that Postgres cannot hold is mended, and a request past the limit is refused', async ({ db }) => {
  const { create } = await arrange(db)
  const { id } = await create({ request: 'Export\0 as \ud83d CSV' })
  expect((await loadPlan(db, id)).plan.request).toBe('Export\ufffd as \ufffd CSV')
  await expect(create({ request: 'x'.repeat(50_001) })).rejects.toMatchObject({ refusal: { code: 'too_large' } })
})

test('state, audit entry and job are written together, and a refusal writes none', async ({ db }) => {
  const { send, member, planId } = await arrange(db)
  await expect(send(member, { type: 'advance', from: 'define' })).rejects.toThrow('now at Scope')
  expect([await db.auditEvent.count({ where: { planId } }), await db.commandReceipt.count(), await jobs(db)]).toEqual([
    0,
    0,
    [],
  ])
  await send(member, { type: 'advance', from: 'discover' })
  expect(await db.auditEvent.findMany({ where: { planId } })).toMatchObject([
    { type: 'gate.started', actorId: member.id },
  ])
  expect(await jobs(db)).toEqual([{ name: 'run-gate' }])
})

test('of two edits at once, both land on different fields and one on the same', async ({ db }) => {
  const { send, member, admin, owner, planId } = await arrange(db)
  const edit = (caller, field) => send(caller, { type: 'edit', field, value: caller.name, version: 1 })
  const outcomes = await Promise.allSettled([
    edit(member, 'scope.problem'),
    edit(admin, 'scope.problem'),
    edit(owner, 'scope.intendedBehavior'),
  ])
  expect(outcomes.flatMap(({ reason }) => reason?.refusal.code ?? [])).toEqual(['stale'])
  expect((await loadPlan(db, planId)).plan.scope.intendedBehavior).toBe(owner.name)
})

test('a justification waits in the approvers’ inboxes, and two deciding at once make one decision', async ({ db }) => {
  const blocked = afterRun(after(makePlan('deliver'), { type: 'advance', from: 'deliver' }), { confidence: 'LOW' })
  const { send, member, admin, owner, viewer, workspace, planId } = await arrange(db, blocked)
  const inbox = async (caller) => {
    const { items, sent } = await readInbox.perform({ db, caller }, { workspace: workspace.slug })
    return [items.length, sent.length]
  }
  const [{ id, hash }] = (await send(member, { type: 'justify', gate: 'deliver', reason: 'Checked by hand' }))
    .justifications
  expect([await inbox(admin), await inbox(member), await inbox(viewer)]).toEqual([
    [1, 0],
    [0, 1],
    [0, 0],
  ])

  const decision = {
    type: 'decideJustification',
    justificationId: id,
    comment: 'Read it',
    hash,
    runId: blocked.gates.deliver.last.runId,
  }
  await expect(send(member, { ...decision, approve: true })).rejects.toMatchObject({ refusal: { code: 'forbidden' } })
  const outcomes = await Promise.allSettled([
    send(admin, { ...decision, approve: true }),
    send(owner, { ...decision, approve: false }),
  ])
  expect(outcomes.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  const decided = await db.auditEvent.findMany({
    where: { planId, type: { in: ['justification.approved', 'justification.rejected'] } },
  })
  expect(decided).toMatchObject([{ details: { reason: 'Checked by hand', author: member.name } }])
  expect(await inbox(admin)).toEqual([0, 0])
})

test('the board groups by phase, and filters by words, people and ending', async ({ db }) => {
  const { create, send, member, workspace } = await arrange(db, makePlan('develop'))
  await create({ request: 'Show 100% of the rows' })
  const counts = async (more) =>
    (await readBoard.perform({ db, caller: member }, { workspace: workspace.slug, by: 'phase', ...more })).columns.map(
      ({ total }) => total,
    )
  expect(await counts({})).toEqual([1, 0, 1, 0, 0])
  expect(await counts({ search: 'RESTART queued' })).toEqual([0, 0, 1, 0, 0])
  expect(await counts({ search: '%' })).toEqual([1, 0, 0, 0, 0])
  expect(await counts({ show: 'mine' })).toEqual([1, 0, 0, 0, 0])
  await send(member, { type: 'end', as: 'archived' })
  expect(await counts({ show: 'ended' })).toEqual([0, 0, 1, 0, 0])
})
