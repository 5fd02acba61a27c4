import { setImmediate as settle } from 'node:timers/promises'
import { QueryClient, QueryObserver } from '@tanstack/react-query'
import { expect, test } from 'vitest'
import { keepFresh, takeAnswer } from './keep-fresh'

const KEY = ['plan', { workspace: 'team', key: 'one' }]
const at = (revision) => ({ plan: { revision } })
const step = (to, planKey = 'one') => ({
  topic: 'plan',
  planKey,
  touched: ['state'],
  change: { from: to - 1, to, patch: [{ path: ['revision'], value: to }] },
})

/** A plan's page, whose fetches stay open until the test answers them. */
async function open({ loaded = true } = {}) {
  const client = new QueryClient()
  const asked = []
  for (const queryKey of [KEY, ['threads', KEY[1]], ['inboxCount', {}], ['collisions', {}], ['board', {}]]) {
    const queryFn = () => new Promise((resolve) => asked.push({ name: queryKey[0], resolve }))
    new QueryObserver(client, { queryKey, queryFn }).subscribe(() => undefined)
  }
  async function answer(revision) {
    await settle()
    const answered = asked.splice(0)
    for (const { resolve } of answered) resolve(at(revision))
    await settle()
    return answered.map(({ name }) => name)
  }
  if (loaded) await answer(1)
  return { client, answer, receive: keepFresh(client).receive, shown: () => client.getQueryData(KEY).plan.revision }
}

test('a change shows without a fetch, and one that is already there is passed over', async () => {
  const { receive, answer, shown } = await open()
  for (const message of [step(2), step(3), step(2), step(4, 'another')]) receive(message)
  expect(shown()).toBe(3)
  expect(await answer(0)).toEqual([])
})

test('a gap in the revisions is closed by a fetch', async () => {
  const { receive, answer, shown } = await open()
  receive(step(3))
  expect(shown()).toBe(1)
  expect(await answer(3)).toEqual(['plan'])
})

test('a read is fetched again only for what it follows', async () => {
  const { receive, answer } = await open()
  const fetchedAfter = (message) => (receive(message), answer(1))
  expect(await fetchedAfter({ topic: 'plans', touched: ['state', 'comments'] })).toEqual(['board'])
  expect(await fetchedAfter({ topic: 'plans', touched: ['inbox'] })).toEqual(['inboxCount', 'board'])
  expect(await fetchedAfter({ topic: 'plan', planKey: 'one', touched: ['comments'] })).toEqual(['threads'])
  expect(await fetchedAfter({ topic: 'plan', planKey: 'one' })).toEqual(['plan', 'threads'])
  expect(await fetchedAfter({ topic: 'workspace' })).toHaveLength(5)
})

test('what changes during a first fetch is not missed', async () => {
  const { receive, answer, shown } = await open({ loaded: false })
  receive(step(2))
  receive({ topic: 'plan', planKey: 'one', touched: ['comments'] })
  await answer(1)
  expect(shown()).toBe(2)
  expect(await answer(0)).toEqual(['threads'])
})

test('a command’s answer is applied without a fetch, and never to a later plan', async () => {
  const { client, answer, shown } = await open()
  await takeAnswer(client, KEY, step(2).change)
  await takeAnswer(client, KEY, step(3).change)
  await takeAnswer(client, KEY, step(2).change)
  expect([shown(), await answer(9)]).toEqual([3, []])
})

test.each([
  ['skips a revision', 3, () => undefined],
  [
    'meets a fetch that began before it',
    2,
    (receive) => receive({ topic: 'plan', planKey: 'one', touched: ['state'] }),
  ],
])('an answer that %s waits for the plan to be fetched again', async (_, to, before) => {
  const { client, receive, answer, shown } = await open()
  before(receive)
  const taken = takeAnswer(client, KEY, step(to).change).then(shown)
  expect(await answer(3)).toHaveLength(4 - to)
  expect(await taken).toBe(3)
  expect(shown()).toBe(3)
})
