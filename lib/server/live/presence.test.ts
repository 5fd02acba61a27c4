import { afterEach, beforeEach, expect, test, vi } from 'vitest'
import { Attendance } from './presence'

const person = { id: 'member', name: 'Member' }

function arrange() {
  const told = []
  const attendance = new Attendance((_workspace, _plan, people) => told.push(people))
  const place = { topic: 'sighting', workspaceId: 'team', planKey: 'plan', person }
  const see = (report) => attendance.note({ ...place, tab: 'a', here: true, field: null, leaseMs: 100, ...report })
  return { attendance, told, see }
}

beforeEach(() => void vi.useFakeTimers())
afterEach(() => void vi.useRealTimers())

test('a tab stays while it renews, which tells nobody anything, and is forgotten when it falls silent', () => {
  const { attendance, told, see } = arrange()
  see({ turn: 0 })
  vi.advanceTimersByTime(90)
  see({ turn: 1 })
  vi.advanceTimersByTime(90)
  expect(told).toEqual([[{ ...person, fields: [] }]])
  expect(attendance.all()).toMatchObject([{ leaseMs: 10 }])
  vi.advanceTimersByTime(10)
  expect(told.at(-1)).toEqual([])
  expect(attendance.all()).toEqual([])
})

test('a report that arrives after the goodbye brings nobody back', () => {
  const { attendance, see } = arrange()
  see({ turn: 1, here: false })
  see({ turn: 0 })
  expect(attendance.on('team', 'plan')).toEqual([])
})

test('a person with several windows is there once, until the last one leaves', () => {
  const { attendance, see } = arrange()
  see({ turn: 0, field: 'plan.title' })
  see({ turn: 0, tab: 'b', field: 'scope.problem' })
  expect(attendance.on('team', 'plan')).toEqual([{ ...person, fields: ['plan.title', 'scope.problem'] }])
  expect(attendance.on('other', 'plan')).toEqual([])
  see({ turn: 1, here: false })
  expect(attendance.on('team', 'plan')).toEqual([{ ...person, fields: ['scope.problem'] }])
})
