import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { withOptimisticUpdates } from '@/lib/client/plan/optimistic-update'
import { findField, versionOf } from '@/lib/engine/plan/fields'
import { Refused } from '@/lib/engine/refusal'
import { after, afterEdit, commandContext, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { clashOf } from './entry'
import { inOrder, Outbox } from './outbox'

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

const ADDRESS = { id: 'plan', workspace: 'team', key: '2027-01-04-001' }
const PROBLEM = 'scope.problem'

/** One browser, whose tabs send to the real engine over a connection that can be down or lose its answers. */
function browser(
  plan = afterEdit(makePlan('discover'), PROBLEM, 'Exports fail. Nobody is told.', { actor: TEAMMATE }),
) {
  const stored = new Map()
  const server = { plan, isDown: false, answersToLose: 0, applied: new Set(), isFull: false }
  const store = {
    get length() {
      return stored.size
    },
    key: (index) => [...stored.keys()][index],
    getItem: (key) => stored.get(key),
    removeItem: (key) => stored.delete(key),
    setItem(key, value) {
      if (server.isFull) throw new Error('Quota exceeded')
      stored.set(key, value)
    },
  }
  async function deliver({ id, change }) {
    const noAnswer = new Refused({ code: 'unavailable', message: 'No answer' })
    if (server.isDown) throw noAnswer
    if (!server.applied.has(id)) server.plan = after(server.plan, change)
    server.applied.add(id)
    if (server.answersToLose-- > 0) throw noAnswer
  }
  function openTab(person = 'creator') {
    const outbox = new Outbox(person, { store: () => store, deliver })
    outbox.refresh()
    const seen = server.plan
    const entries = () => inOrder(outbox.entries.all())
    const screen = () =>
      withOptimisticUpdates(
        seen,
        entries().map(({ change }) => change),
        commandContext(),
      )
    const type = (value, field = PROBLEM) => {
      const from = { base: findField(screen(), field).value, version: versionOf(screen(), field) }
      outbox.type(ADDRESS, { type: 'edit', field, value, ...from })
    }
    return { outbox, entries, screen, type }
  }
  const teammateTypes = (value) => (server.plan = afterEdit(server.plan, PROBLEM, value, { actor: TEAMMATE }))
  return { server, stored, openTab, closeTabs: () => vi.clearAllTimers(), teammateTypes }
}

test('typing shows at once, and is saved as one edit before a command', async () => {
  const { server, stored, openTab } = browser()
  const { outbox, type, screen } = openTab()
  for (const text of ['T', 'Ty', 'Typed']) type(text)
  expect(screen().scope.problem).toBe('Typed')
  expect(await outbox.send(ADDRESS, { type: 'advance', from: 'discover' })).toBeNull()
  expect(server.plan).toMatchObject({ scope: { problem: 'Typed' }, gates: { discover: { status: 'running' } } })
  expect([server.applied.size, stored.size]).toEqual([2, 0])
})

test('a command happens once, though it is asked for twice, loses its answer and is sent by two tabs', async () => {
  const { server, openTab } = browser()
  const { outbox } = openTab()
  server.answersToLose = 1
  const answers = [1, 2].map(() => outbox.send(ADDRESS, { type: 'skipGate', gate: 'discover' }))
  await outbox.flush()
  expect(outbox.isWaiting).toBe(true)
  await openTab().outbox.flush()
  outbox.refresh()
  expect(await Promise.all(answers)).toEqual([null, null])
  expect([server.applied.size, outbox.isWaiting]).toEqual([1, false])
})

test('what a closed tab left is sent by the next one of the same person, and its form is emptied', async () => {
  const { server, stored, openTab, closeTabs } = browser(makePlan('develop'))
  const first = openTab()
  server.isDown = true
  first.type('Typed')
  first.outbox.texts.set('reason', 'Checked by hand')
  void first.outbox.send(
    ADDRESS,
    { type: 'skipGate', gate: 'develop', reason: 'Checked by hand' },
    { keptAs: 'reason' },
  )
  await first.outbox.flush()
  closeTabs()
  server.isDown = false
  await openTab('someone else').outbox.flush()
  expect(server.applied.size).toBe(0)
  await openTab().outbox.flush()
  expect(server.plan).toMatchObject({ scope: { problem: 'Typed' }, gates: { develop: { status: 'skipped' } } })
  expect(stored.size).toBe(0)
})

test('typing on after a save whose answer was lost neither clashes with it nor undoes a teammate’s change', async () => {
  const { server, openTab, teammateTypes } = browser()
  const { outbox, type, entries } = openTab()
  server.answersToLose = 1
  type('Exports fail oft. Nobody is told.')
  await outbox.flush()
  teammateTypes('Exports fail oft. Admins are told.')
  type('Exports fail often. Nobody is told.')
  await outbox.flush()
  expect([server.plan.scope.problem, entries()]).toEqual(['Exports fail often. Admins are told.', []])
})

test.each([
  ['mine', 'Exports crash. Admins are told. Fix it.'],
  ['theirs', 'Exports hang. Admins are told. Fix it.'],
])('a clash holds the plan back, and settling it as %s keeps both sides’ other changes', async (side, outcome) => {
  const { server, openTab, teammateTypes } = browser(
    afterEdit(makePlan('discover'), PROBLEM, 'Exports fail. Nobody is told. Mend it.'),
  )
  const { outbox, type, entries } = openTab()
  server.isDown = true
  type('Exports cra. Nobody is told. Mend it.')
  await outbox.flush()
  type('Exports crash. Nobody is told. Fix it.')
  teammateTypes('Exports hang. Admins are told. Mend it.')
  server.isDown = false
  expect((await outbox.send(ADDRESS, { type: 'advance', from: 'discover' })).refusal.message).toContain('not saved')
  const [entry, ...others] = entries()
  expect([clashOf(entry).by, others]).toEqual(['Teammate', []])
  outbox.settle(entry, clashOf(entry).settled(side))
  await outbox.flush()
  expect([server.plan.scope.problem, entries()]).toEqual([outcome, []])
})

test('a refusal that comes after a wait stays to be seen, with its text', async () => {
  const { server, openTab } = browser()
  const { outbox, entries } = openTab()
  const justify = () => outbox.send(ADDRESS, { type: 'justify', gate: 'deliver', reason: 'Why' }, { quiet: true })
  expect([(await justify()).isKept, entries()]).toEqual([false, []])
  server.isDown = true
  const answer = justify()
  await outbox.flush()
  server.isDown = false
  await vi.runAllTimersAsync()
  expect((await answer).isKept).toBe(true)
  expect(entries()).toMatchObject([{ state: 'refused', change: { reason: 'Why' } }])
})

test('with storage full it says so, and still sends', async () => {
  const { server, openTab } = browser()
  const { outbox, type } = openTab()
  server.isFull = true
  type('Typed')
  expect(outbox.entries.isDurable).toBe(false)
  await vi.runAllTimersAsync()
  expect([server.plan.scope.problem, outbox.entries.isDurable]).toEqual(['Typed', true])
})

test('clearing takes all that is this person’s, and nothing of another’s', () => {
  const { stored, openTab } = browser()
  const [mine, theirs] = [openTab(), openTab('someone else')]
  for (const { outbox } of [mine, theirs]) outbox.texts.set('answer', 'Half a thought')
  mine.outbox.texts.set('choice:repository', 'shop')
  mine.type('Typed')
  expect(mine.outbox.unsentTexts()).toEqual([['answer', 'Half a thought']])
  openTab().outbox.clear()
  expect([...stored.keys()]).toEqual(['groundplan:someone else:text:answer'])
})
