import { expect, test } from 'vitest'
import { GATES } from '@/lib/engine/gates/gate'
import {
  after,
  afterDraft,
  afterEdit,
  afterRun,
  commandContext,
  makeArtifacts,
  makeDesign,
} from '@/lib/engine/testing/make-plan'
import { nextStep } from './next-step'
import { suggestedPace } from './pace'
import { startPlan } from './start-plan'

/** Lets the worker do all that the plan asks for, with nobody clicking. */
function worked(start, artifacts = {}, verdict = {}) {
  let plan = afterDraft(start, artifacts)
  while (GATES.some((gate) => plan.gates[gate].run)) plan = afterDraft(afterRun(plan, verdict), artifacts)
  return plan
}
const start = (artifacts = {}) =>
  worked(
    startPlan({ key: '2027-01-04-001', request: 'Keep exports', mode: 'detailed', pace: 'speed' }, commandContext())
      .plan,
    artifacts,
  )
const go = (plan) => after(plan, { type: 'advance', from: plan.phase, rerun: true })
const tiers = (plan) => GATES.map((gate) => plan.gates[gate].last?.tier)

test.each([
  ['Show the last sign-in on the account page.', 'speed'],
  ['Search fails on a space. Ignore it.', 'speed'],
  ['One. Two. Three.', 'full'],
  ['Export as CSV\n- with every row', 'full'],
  ['word '.repeat(50), 'full'],
])('%j suggests the pace %s', (request, pace) => expect(suggestedPace(request)).toBe(pace))

test('passing gates cost no click: one takes the draft through light checks to the question of tasks', () => {
  const drafted = start()
  expect(drafted.phase).toBe('develop')
  const plan = worked(go(drafted))
  expect(plan).toMatchObject({ phase: 'complete', slicing: 'unasked' })
  expect(tiers(plan)).toEqual(['light', 'light', 'light', 'light'])
})

test('the last gate still blocks at LOW, but goes on with a partial result', () => {
  expect(nextStep(worked(go(start()), {}, { confidence: 'LOW' }), {})).toMatchObject({
    step: 'blocked',
    gate: 'deliver',
  })
  expect(worked(go(start()), {}, { confidence: 'MEDIUM', timedOut: true }).phase).toBe('complete')
})

test('alternatives are optional', () => {
  expect(worked(go(start({ design: { ...makeDesign(), alternatives: [] } }))).phase).toBe('complete')
})

test('a request that is not about software still stops', () => {
  const plan = start({ scope: { ...makeArtifacts().scope, domain: 'non-software' } })
  expect(nextStep(plan, {}).step).toBe('checkpoint')
  expect(worked(go(plan)).phase).toBe('develop')
})

test('after a revisit, one click leads back to the draft', () => {
  expect(worked(go(after(start(), { type: 'revisit', phase: 'discover' }))).phase).toBe('develop')
})

test('HIGH risk escalates at once and for good', () => {
  const riskAreas = [
    { area: 'security', confirmedByEvidence: true, evidence: 'Tokens', topic: 'tokens', judgement: null },
  ]
  const plan = start({ research: { ...makeArtifacts().research, riskAreas } })
  expect(plan).toMatchObject({ pace: 'full', phase: 'define', advancing: false, escalatedBecause: 'its risk is high' })
  expect(after(plan, { type: 'judgeRiskArea', area: 'security', confirmed: false, reason: 'No tokens' }).pace).toBe(
    'full',
  )
})

test('complexity that reaches HIGH escalates, whatever people scored', () => {
  let plan = start({ research: { ...makeArtifacts().research, patterns: [], patternConfidence: 'LOW' } })
  plan = after(plan, { type: 'overrideScore', dimension: 'data_migration', to: { score: 0, reason: 'Harmless' } })
  expect(plan.pace).toBe('speed')
  const paths = ['db/migrations/001.sql', 'src/api/routes.ts', 'src/a/a.ts', 'src/b/b.ts']
  plan = afterEdit(
    plan,
    'unit.u1.files',
    paths.map((path) => ({ path, intent: 'create' })),
  )
  expect(afterEdit(plan, 'design.rolloutNotes', 'Drop the old table; there is no way back.').escalatedBecause).toMatch(
    /complexity is .*high/,
  )
})

test('escalating on request keeps the work, and later gates run at their own tier', () => {
  const drafted = start()
  const plan = after(drafted, { type: 'escalate' })
  expect(plan).toMatchObject({ pace: 'full', design: drafted.design })
  expect(tiers(afterRun(go(plan)))).toEqual(['light', 'light', 'standard', undefined])
})

test('a repository can turn the short path off, also for a plan that is on it', () => {
  expect(afterEdit(start(), 'plan.title', 'Exports', { allowSpeed: false }).pace).toBe('full')
})
