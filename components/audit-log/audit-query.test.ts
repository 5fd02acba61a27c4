import { afterEach, expect, test, vi } from 'vitest'
import { auditQueryOf, dayBound, searchOf } from './audit-query'

afterEach(() => vi.unstubAllEnvs())

test('filters survive the trip through the address, and empty ones are left out', () => {
  const search = new URLSearchParams(searchOf({ text: 'a & b+c', kind: '', from: '2026-03-01T00:00:00+01:00' }))
  expect(auditQueryOf((name) => search.get(name))).toEqual({ text: 'a & b+c', from: '2026-03-01T00:00:00+01:00' })
})

test.each([
  ['Asia/Kolkata', '2026-03-08T00:00:00+05:30', '2026-03-08T23:59:59.999+05:30'],
  ['America/St_Johns', '2026-03-08T00:00:00-03:30', '2026-03-08T23:59:59.999-02:30'],
])('a day in %s is that place’s own, even as the clocks change', (zone, from, to) => {
  vi.stubEnv('TZ', zone)
  expect([dayBound('2026-03-08', 'from'), dayBound('2026-03-08', 'to')]).toEqual([from, to])
})

test('a cleared date is no filter', () => expect(dayBound('', 'from')).toBe(''))
