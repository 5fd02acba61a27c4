import { expect, test } from 'vitest'
import { assessTier, whyTier } from './tier'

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

test('the reason names what set the tier', () => {
  expect(whyTier('LOW', 'HIGH')).toBe('The high risk calls for a standard plan')
  expect(whyTier('VERY_HIGH', 'HIGH')).toBe('The very high complexity calls for a deep plan')
})

test('a preference sets the tier and leaves the recommendation', () => {
  expect(assessTier('HIGH', 'LOW', 'fast')).toEqual({ recommended: 'deep', tier: 'fast', floor: 'fast', notice: null })
})

test('a preference below the floor is raised to it, with a notice', () => {
  expect(assessTier('HIGH', 'HIGH', 'fast')).toEqual({
    recommended: 'deep',
    tier: 'standard',
    floor: 'standard',
    notice: 'A light plan was preferred, but high risk needs at least a standard one.',
  })
})
