import { randomUUID } from 'node:crypto'
import { expect, vi } from 'vitest'
import { applyPatch } from '@/lib/engine/live/patch'
import { slicedPlan } from '@/lib/engine/tasks/testing/sliced-plan'
import { makeUnit } from '@/lib/engine/testing/make-plan'
import { arrangeTeam } from '@/lib/server/inbox/testing/arrange-team'
import { commandPlan } from './command-plan'
import { test } from '@/lib/server/testing/database'
import { lockPlan } from './change-plan'
import { loadPlan } from './load-plan'
import { MOST_STEPS_KEPT, WIDE_FROM_TASKS } from './store-state'

const criteria = Array.from({ length: WIDE_FROM_TASKS }, (_, at) => ({ id: `c${at}`, text: `Report ${at} is kept` }))
const WIDE = slicedPlan([makeUnit(1, { criteria })])
const tick = (number) => ({ type: 'setTaskStatus', taskId: `task-${number}`, status: 'completed' })

async function arrange(db) {
  const { planId, member } = await arrangeTeam(db, WIDE)
  return {
    planId,
    send: (command) => commandPlan.perform({ db, caller: member }, { planId, idempotencyKey: randomUUID(), command }),
    read: async () => (await loadPlan(db, planId)).plan,
    row: () => db.plan.findUniqueOrThrow({ where: { id: planId } }),
  }
}

test('a tick on a wide plan stores and answers only what it changed', async ({ db }) => {
  const { send, read, row } = await arrange(db)
  const [before, stored] = [await read(), await row()]
  const answer = await send(tick(7))
  const [plan, after] = [await read(), await row()]
  expect(JSON.stringify(answer).length).toBeLessThan(1_000)
  expect(applyPatch(before, answer.patch)).toEqual(plan)
  expect([before.tasks[6].status, plan.tasks[6].status]).toEqual(['not-started', 'completed'])
  expect(after).toMatchObject({ state: stored.state, revision: plan.revision, summary: { tasks: { done: 1 } } })

  // As a process that has never read it.
  globalThis.groundplanStates.clear()
  expect(await read()).toEqual(plan)
})

test('any other change writes the state whole, with the ticks before it', async ({ db }) => {
  const { send, read, row } = await arrange(db)
  await send(tick(1))
  await send({ type: 'edit', field: 'plan.title', value: 'Keep them all', version: 0 })
  const plan = await read()
  expect(plan).toMatchObject({ title: 'Keep them all', tasks: { 0: { status: 'completed' } } })
  expect(await row()).toMatchObject({ state: plan, changes: [] })
})

test('so does a tick, once many have gathered, or on a state in another format', async ({ db }) => {
  const { planId, send, read, row } = await arrange(db)
  const steps = Array(MOST_STEPS_KEPT).fill({ path: ['tasks', '1', 'status'], value: 'in-progress' })
  for (const [at, data] of [{ changes: steps }, { stateId: `1:${randomUUID()}` }].entries()) {
    await db.plan.update({ where: { id: planId }, data })
    await send(tick(10 + at))
    expect(await row()).toMatchObject({ state: await read(), changes: [] })
  }
  expect((await read()).tasks.filter(({ status }) => status !== 'not-started')).toHaveLength(3)
})

test('more commands than the pool has connections wait for a busy plan, and others still read', async ({ db }) => {
  const { planId, send, read } = await arrange(db)
  let sent
  await db.$transaction(async (tx) => {
    await lockPlan(tx, planId)
    sent = Promise.all(Array.from({ length: 12 }, (_, at) => send(tick(at + 1))))
    const waiting = async () =>
      (
        await db.$queryRaw`SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'`
      ).length
    await vi.waitUntil(waiting, { timeout: 10_000 })
    for (let round = 0; round < 10; round++) expect((await read()).revision).toBe(WIDE.revision)
    expect(await waiting()).toBe(1)
  })
  await sent
  expect((await read()).tasks.filter(({ status }) => status === 'completed')).toHaveLength(12)
})
