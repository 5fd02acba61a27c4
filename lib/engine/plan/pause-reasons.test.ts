import { expect, test } from 'vitest'
import { GATES } from '@/lib/engine/gates/gate'
import { after, afterEdit, afterRun, makePlan } from '@/lib/engine/testing/make-plan'
import { nextStep } from './next-step'
import { pauseReasons } from './pause-reasons'

const scored =
  (...dimensions) =>
  (plan) => {
    for (const dimension of dimensions)
      plan.design.scoreOverrides[dimension] = { score: 3, reason: 'Large', by: 'Creator' }
  }
const risk =
  (level, patterns = 3) =>
  (plan) => {
    plan.research.raisedRisk = { level, reason: 'Audited', by: 'Creator' }
    plan.research.patterns.length = patterns
  }
const gaps = (plan) =>
  (plan.scope.learningGaps = ['a', 'b', 'c'].map((domain) => ({ domain, followUp: 'Write it down' })))

test.each([
  ['discover', '3 learning gaps', gaps, 'no learnings on 3'],
  ['define', 'no pattern', (plan) => (plan.research.patterns = []), 'No code in the repository'],
  ['define', 'HIGH risk with 2 patterns', risk('HIGH', 2), 'fewer than 3 patterns'],
  [
    'develop',
    'VERY_HIGH complexity',
    scored('scope_breadth', 'integration_surface', 'data_migration', 'novelty'),
    'very high',
  ],
  ['develop', 'CRITICAL risk with 2 patterns', risk('CRITICAL', 2), 'fewer than 3 patterns'],
  ['develop', '3 learning gaps', gaps, 'no learnings on 3'],
  ['develop', 'novelty 3', scored('novelty'), 'unknown domain'],
  ['deliver', 'a deep plan', (plan) => (plan.delivery.tierPreference = 'deep'), 'deep plan'],
  ['deliver', 'CRITICAL risk', risk('CRITICAL'), 'risk is critical'],
  [
    'deliver',
    'a preference below the floor',
    (plan) => {
      risk('HIGH')(plan)
      plan.delivery.tierPreference = 'fast'
    },
    'calls for more depth',
  ],
])('after %s, smart pauses on %s and says so; autopilot does not', (phase, _, arrange, reason) => {
  const plan = makePlan()
  arrange(plan)
  expect(pauseReasons(plan, phase).join(' ')).toContain(reason)
  expect(pauseReasons({ ...plan, mode: 'autopilot' }, phase)).toEqual([])
})

test.each(GATES)('after %s of a plain change, only detailed pauses', (phase) => {
  expect(pauseReasons(makePlan(), phase)).toEqual([])
  expect(pauseReasons({ ...makePlan(), mode: 'detailed' }, phase)).toHaveLength(1)
})

test('smart does not pause on HIGH risk with 3 patterns', () => {
  const plan = makePlan()
  risk('HIGH')(plan)
  expect([...pauseReasons(plan, 'define'), ...pauseReasons(plan, 'develop')]).toEqual([])
})

test('a checkpoint comes after the gate, and Continue passes it without another run', () => {
  const go = (plan) => after(plan, { type: 'advance', from: 'discover' })
  const running = go(afterEdit(makePlan('discover'), 'plan.mode', 'detailed'))
  expect(running.checkpoint).toBeNull()
  const paused = afterRun(running)
  expect(nextStep(paused, {}).step).toBe('checkpoint')
  expect(go(paused)).toMatchObject({ phase: 'define', checkpoint: null })
})
