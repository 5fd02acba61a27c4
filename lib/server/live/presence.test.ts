import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { PresenceRegistry } from './presence'

const person = { id: 'member', name: 'Member' }

function arrange() {
  const told = []
  const presence = new PresenceRegistry((_workspace, _plan, people) => told.push(people))
  const place = { topic: 'sighting', workspaceId: 'team', planKey: 'plan', person }
  const see = (report) => presence.note({ ...place, tab: 'a', here: true, field: null, leaseMs: 100, ...report })
  return { presence, told, see }
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a tab stays while it renews, which tells nobody anything, and is forgotten when it falls silent', () => {
  const { presence, told, see } = arrange()
  see({ turn: 0 })
  vi.advanceTimersByTime(90)
  see({ turn: 1 })
  vi.advanceTimersByTime(90)
  expect(told).toEqual([[{ ...person, fields: [] }]])
  expect(presence.all()).toMatchObject([{ leaseMs: 10 }])
  vi.advanceTimersByTime(10)
  expect(told.at(-1)).toEqual([])
  expect(presence.all()).toEqual([])
})

test('a report that arrives after the goodbye brings nobody back', () => {
  const { presence, see } = arrange()
  see({ turn: 1, here: false })
  see({ turn: 0 })
  expect(presence.on('team', 'plan')).toEqual([])
})

test('a person with several windows is there once, until the last one leaves', () => {
  const { presence, see } = arrange()
  see({ turn: 0, field: 'plan.title' })
  see({ turn: 0, tab: 'b', field: 'scope.problem' })
  expect(presence.on('team', 'plan')).toEqual([{ ...person, fields: ['plan.title', 'scope.problem'] }])
  expect(presence.on('other', 'plan')).toEqual([])
  see({ turn: 1, here: false })
  expect(presence.on('team', 'plan')).toEqual([{ ...person, fields: ['scope.problem'] }])
})
