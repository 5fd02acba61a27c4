import { expect, test } from 'vitest'
import { assessTier } from './tier'

test.each([
  ['TRIVIAL', 'LOW', 'fast'],
  ['LOW', 'MEDIUM', 'fast'],
  ['MEDIUM', 'LOW', 'standard'],
  ['HIGH', 'LOW', 'deep'],
  ['VERY_HIGH', 'HIGH', 'deep'],
  ['LOW', 'HIGH', 'standard'],
  ['LOW', 'CRITICAL', 'deep'],
])('%s complexity at %s risk recommends %s', (complexity, risk, tier) => {
  expect(assessTier(complexity, risk, null)).toMatchObject({ recommended: tier, tier, notice: null })
})

test('a preference sets the tier and leaves the recommendation', () => {
  expect(assessTier('HIGH', 'LOW', 'fast')).toEqual({ recommended: 'deep', tier: 'fast', floor: 'fast', notice: null })
})

test('a preference below the floor is raised to it, with a notice', () => {
  expect(assessTier('HIGH', 'HIGH', 'fast')).toEqual({
    recommended: 'deep',
    tier: 'standard',
    floor: 'standard',
    notice: 'HIGH risk needs at least a standard plan, so the preference for fast was raised to standard.',
  })
})
