import { expect, test } from 'vitest'
import { Refused } from '@/lib/engine/refusal'
import { after, afterEdit, circumstances, makePlan } from '@/lib/engine/testing/make-plan'
import { foresee } from './foresee'
import { PlanSession } from './plan-session'

/** A session whose commands go to the real engine, over a connection that can lose its answers. */
function connect(plan = makePlan('discover')) {
  const server = { plan, answersToLose: 0, applied: new Set(), kept: {}, keptCommands: [], onDelivery: () => undefined }
  const session = new PlanSession({
    async deliver(command, key) {
      if (!server.applied.has(key)) server.plan = after(server.plan, command)
      server.applied.add(key)
      server.onDelivery()
      if (server.answersToLose-- > 0) throw new Refused({ code: 'unavailable', message: 'No answer' })
      return server.plan
    },
    keep: (edits) => (server.kept = edits),
    keepCommands: (commands) => (server.keptCommands = commands),
    pause: async () => undefined,
  })
  return { server, session }
}

test('typing shows at once, and is saved before a command', async () => {
  const { server, session } = connect()
  session.change('scope.problem', 'Typed', 1)
  expect(foresee(server.plan, session.snapshot(), circumstances()).scope.problem).toBe('Typed')
  expect(await session.send({ type: 'advance', from: 'discover' })).toBeNull()
  expect(server.plan).toMatchObject({ scope: { problem: 'Typed' }, gates: { discover: { status: 'running' } } })
  expect(session.snapshot()).toEqual({ edits: {}, commands: [], waiting: false })
})

test('a command whose answer is lost is repeated under its key, and so happens once', async () => {
  const { server, session } = connect()
  server.answersToLose = 2
  expect(await session.send({ type: 'skipGate', gate: 'discover' })).toBeNull()
  expect(server.applied.size).toBe(1)
})

test('typing on during a save does not clash with that save', async () => {
  const { server, session } = connect()
  session.change('scope.problem', 'One', 1)
  server.onDelivery = () => {
    server.onDelivery = () => undefined
    session.change('scope.problem', 'One two', 1)
  }
  await session.save()
  await session.save()
  expect(server.plan.scope.problem).toBe('One two')
})

test('a clash keeps both texts and holds the plan back until it is settled', async () => {
  const { server, session } = connect()
  session.change('scope.problem', 'Mine', 1)
  server.plan = afterEdit(server.plan, 'scope.problem', 'Theirs')
  expect((await session.send({ type: 'advance', from: 'discover' })).message).toContain('not saved')
  expect(session.snapshot().edits['scope.problem']).toMatchObject({
    value: 'Mine',
    refusal: { current: { value: 'Theirs' } },
  })
  session.insist('scope.problem')
  await session.save()
  expect(server.plan.scope.problem).toBe('Mine')
})

test('what was typed before a reload is saved after it', async () => {
  const before = connect()
  before.session.change('scope.problem', 'Typed', 1)
  const { server, session } = connect()
  session.restore(JSON.parse(JSON.stringify(before.server.kept)))
  await session.save()
  expect(server.plan.scope.problem).toBe('Typed')
  expect(server.kept).toEqual({})
})

test('a command that had no answer before a reload is sent again, and lands once', async () => {
  const before = connect(makePlan('develop'))
  const units = before.server.plan.design.units.length
  const sending = before.session.send({ type: 'addUnit', unitId: 'added' })
  const [{ command, idempotencyKey }] = before.server.keptCommands
  await sending
  expect(before.server.keptCommands).toEqual([])

  const reloaded = connect(before.server.plan)
  reloaded.server.applied = before.server.applied
  reloaded.server.onDelivery = () => expect([...reloaded.server.applied]).toEqual([idempotencyKey])
  expect(await reloaded.session.send(command, idempotencyKey)).toBeNull()
  expect(reloaded.server.plan.design.units).toHaveLength(units + 1)
})
