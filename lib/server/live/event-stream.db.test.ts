import { randomUUID } from 'node:crypto'
import { expect, onTestFinished } from 'vitest'
import { ALL_PLANS } from '@/lib/engine/live-message'
import { applyPatch } from '@/lib/engine/live/patch'
import { versionOf } from '@/lib/engine/plan/fields'
import { makePlan } from '@/lib/engine/testing/make-plan'
import { commandPlan } from '@/lib/server/plans/command-plan'
import { reportPresence } from './report-presence'
import { everyRow } from '@/lib/server/core/testing/scene'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { storePlan } from '@/lib/server/plans/testing/store-plan'
import { test } from '@/lib/server/testing/database'
import { makeTeam } from '@/lib/server/testing/team'
import { announce } from './announce'
import { eventStream } from './event-stream'

async function arrange(db, databaseUrl) {
  const team = await makeTeam(db)
  const { id: workspaceId, slug } = team.workspace
  const repository = await db.repository.create({
    data: { workspaceId, name: 'unread', kind: 'local', location: '/none', branch: 'main' },
  })
  const plan = makePlan('develop')
  await storePlan(db, repository.id, plan)
  const stored = async () => (await loadPlan(db, plan.id)).plan
  return {
    ...team,
    workspaceId,
    key: plan.key,
    stored,
    async edit(field, value) {
      const command = { type: 'edit', field, value, version: versionOf(await stored(), field) }
      await commandPlan.perform({ db, caller: team.member }, { planId: plan.id, idempotencyKey: randomUUID(), command })
    },
    report: (caller, report) =>
      reportPresence.perform(
        { db, caller },
        { workspace: slug, key: plan.key, tab: 'tab', turn: 0, here: true, field: null, ...report },
      ),
    /** Each name stands for an instance, with a connection and a memory of its own. */
    async open({ planKeys = [plan.key], instance = 'first', allowed = () => true } = {}) {
      const url = `${databaseUrl}${databaseUrl.includes('?') ? '&' : '?'}application_name=${instance}`
      const reader = eventStream(url, { workspaceId, planKeys }, async () => allowed())
        .pipeThrough(new TextDecoderStream())
        .getReader()
      onTestFinished(() => reader.cancel())
      async function next(topic?) {
        const { value } = await reader.read()
        const message = value?.startsWith('data: ') ? JSON.parse(value.slice(6)) : value
        return !topic || !message?.topic || message.topic === topic ? message : next(topic)
      }
      expect(await next()).toMatchObject({ topic: 'workspace' })
      return next
    },
  }
}

test('a change comes with its patch, and says what else it touched', async ({ db, databaseUrl }) => {
  const { open, edit, stored } = await arrange(db, databaseUrl)
  const next = await open()
  const before = await stored()
  await edit('design.approach', 'Keep them in a table.')
  const { touched, change } = await next('plan')
  expect(touched).toEqual(['state'])
  expect(change.from).toBe(before.revision)
  expect(applyPatch(before, change.patch)).toEqual(await stored())

  await edit('unit.u1.files', [{ path: 'src/other.ts', intent: 'modify' }])
  expect((await next('plan')).touched).toEqual(['state', 'files'])
})

test('a change too large for a notification still lands, and is left to be fetched', async ({ db, databaseUrl }) => {
  const { open, edit, workspaceId, key } = await arrange(db, databaseUrl)
  const next = await open()
  await edit('design.approach', 'ü'.repeat(4_000))
  expect(await next('plan')).toEqual({ topic: 'plan', workspaceId, planKey: key, touched: ['state'] })
})

test('other plans come as a digest, in full only to a list, and other workspaces not at all', async ({
  db,
  databaseUrl,
}) => {
  const { open, workspaceId, otherWorkspace, key: planKey } = await arrange(db, databaseUrl)
  const [next, nextOfNoList] = [await open({ planKeys: [ALL_PLANS] }), await open({ planKeys: [] })]
  await announce(db, { topic: 'repositories', workspaceId: otherWorkspace.id })
  await db.$transaction(async (tx) => {
    for (const subject of ['state', 'inbox', 'files'] as const)
      await announce(tx, { topic: 'plan', workspaceId, planKey, touched: [subject] })
  })
  expect([await next(), await next()]).toEqual([
    { topic: 'plans', touched: ['state'] },
    { topic: 'plans', touched: ['inbox', 'files'] },
  ])
  expect(await nextOfNoList()).toEqual({ topic: 'plans', touched: ['inbox', 'files'] })
})

test('once access ends, not even a change that comes right behind gets through', async ({ db, databaseUrl }) => {
  const { open, workspaceId, key: planKey } = await arrange(db, databaseUrl)
  let allowed = () => true
  const next = await open({ allowed: () => allowed() })
  await next('presence')
  allowed = () => db.$executeRaw`SELECT 1`.then(() => false)
  await db.$transaction(async (tx) => {
    await announce(tx, { topic: 'workspace', workspaceId })
    await announce(tx, { topic: 'plan', workspaceId, planKey })
  })
  expect([await next(), await next()]).toEqual(['event: revoked\ndata: {}\n\n', undefined])
})

test('presence reaches every instance, also one that starts later, and is not stored', async ({ db, databaseUrl }) => {
  const { open, report, viewer } = await arrange(db, databaseUrl)
  const rows = await everyRow(db)
  const first = await open()
  expect((await first()).people).toEqual([])
  await report(viewer, { field: 'design.approach' })
  const people = [{ ...viewer, fields: ['design.approach'] }]
  expect((await first()).people).toEqual(people)

  const second = await open({ instance: 'second' })
  await expect.poll(async () => (await second()).people).toEqual(people)
  await report(viewer, { turn: 1, here: false })
  expect([(await first()).people, (await second()).people]).toEqual([[], []])
  expect(await everyRow(db)).toEqual(rows)
})

test('a stream ends when its database connection is cut, and the next one works', async ({ db, databaseUrl }) => {
  const { open, edit } = await arrange(db, databaseUrl)
  const first = await open({ planKeys: [] })
  await db.$executeRaw`SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() AND application_name = 'first'`
  expect(await first()).toBeUndefined()
  const second = await open()
  await edit('design.approach', 'Keep them in a table.')
  expect(await second('plan')).toHaveProperty('change')
})
