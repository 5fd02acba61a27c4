import { describe, expect, test } from 'vitest'
import {
  after,
  afterDraft,
  afterEdit,
  afterReport,
  afterRun,
  commandContext,
  makeArtifacts,
  makeCitation,
  makeDesign,
  makePlan,
  makeUnit,
  TEAMMATE,
} from '@/lib/engine/testing/make-plan'
import { assess } from './assess'
import { decide } from './decide'
import { nextStep } from './next-step'
import { requestSchema } from './start-plan'
import { summarize } from './summary'

const advance = (plan) => after(plan, { type: 'advance', from: plan.phase })
const edit = (field, value, version = 1) => ({ type: 'edit', field, value, version })

describe('edits', () => {
  test('edits to different fields both land, as numbered revisions', () => {
    const start = makePlan('discover')
    const first = decide(start, edit('scope.problem', 'A'), commandContext()).value
    const second = decide(first.plan, edit('scope.intendedBehavior', 'B'), commandContext({ actor: TEAMMATE })).value
    expect(second.plan.scope).toMatchObject({ problem: 'A', intendedBehavior: 'B' })
    expect([...first.events, ...second.events].map(({ revision }) => revision - start.revision)).toEqual([1, 2])
    expect(first.events[0].details).toEqual({ field: 'scope.problem', before: start.scope.problem, after: 'A' })
    expect(second.plan.people.map(({ name }) => name)).toEqual(['Creator', 'Teammate'])
  })

  test('a stale edit is refused with the text that stands', () => {
    const plan = afterEdit(makePlan('discover'), 'scope.problem', 'Theirs')
    expect(decide(plan, edit('scope.problem', 'Mine'), commandContext()).refusal).toMatchObject({
      code: 'stale',
      current: { value: 'Theirs', version: 2 },
    })
  })

  test.each([
    'plan.phase',
    'plan.gates',
    'scope.learnings',
    'unit.u9.name',
    'unit.name',
    '__proto__.x',
    'scope.constructor',
    '',
  ])('%j is not a field', (field) => {
    expect(decide(makePlan(), edit(field, 'complete', 0), commandContext()).refusal.code).toBe('not_found')
  })

  test('text past its limit, and an artifact past its own, are refused by name', () => {
    expect(() => afterEdit(makePlan(), 'scope.problem', 'x'.repeat(50_001))).toThrow('at most 50,000 characters')
    const criteria = Array.from({ length: 600 }, (_, id) => ({ id: `c${id}`, text: 'x'.repeat(1_000) }))
    expect(() => afterEdit(makePlan(), 'unit.u1.criteria', criteria)).toThrow('at most 500 kB')
  })

  test('an invalid mode is refused with the valid ones', () => {
    expect(() => afterEdit(makePlan(), 'plan.mode', 'turbo')).toThrow('detailed, smart, autopilot')
  })
})

describe('units', () => {
  test('numbers are never reused, and nothing is left pointing at a removed unit', () => {
    const risks = [{ id: 'r', risk: 'Loss', impact: 'LOW', mitigation: '', unitIds: ['u1', 'u2'] }]
    const removed = after(afterEdit(makePlan(), 'delivery.risks', risks), { type: 'removeUnit', unitId: 'u1' })
    const plan = after(removed, { type: 'addUnit', unitId: 'new' })
    expect(plan.design.units.map(({ number, dependsOn }) => [number, dependsOn])).toEqual([
      [2, []],
      [3, []],
    ])
    expect(plan.delivery.risks[0].unitIds).toEqual(['u2'])
  })

  test('the 201st unit is refused', () => {
    const design = makeDesign(Array.from({ length: 200 }, (_, index) => makeUnit(index + 1)))
    expect(() => after(makePlan('develop', { design }), { type: 'addUnit', unitId: 'new' })).toThrow(
      'at most 200 units',
    )
  })

  test('a fix replaces a refuted path, or removes it', () => {
    const fix = { type: 'fixPath', unitId: 'u1', path: 'src/export/step1.ts', intent: 'modify' }
    const to = { path: 'src/export/queue.ts', intent: 'modify' }
    expect(after(makePlan(), { ...fix, to }).design.units[0].files).toEqual([to])
    expect(after(makePlan(), { ...fix, to: null }).design.units[0].files).toEqual([])
  })
})

describe('verification', () => {
  test.each([
    ['discover', 'scope.problem', ' ', 'Say what the problem is'],
    ['discover', 'scope.problem', 'x'.repeat(501), 'Cut it to 500'],
    ['discover', 'scope.intendedBehavior', '', 'observe'],
    ['discover', 'scope.successCriteria', [], 'at least one success criterion'],
    ['develop', 'design.approach', '', 'Describe the approach'],
    ['develop', 'design.alternatives', [], 'at least one alternative'],
    ['deliver', 'unit.u1.dependsOn', ['u2'], /U1 → U2 → U1/],
    ['deliver', 'unit.u1.criteria', [], /U1.*criteri/],
  ])('%s is not left with a bad %s', (phase, field, value, message) => {
    const plan = afterEdit(makePlan(phase), field, value)
    expect(nextStep(plan, {}).step).toBe('lacking')
    expect(() => after(plan, { type: 'advance', from: phase, rerun: true })).toThrow(message)
  })

  test('from complexity HIGH, two alternatives are needed', () => {
    let plan = makePlan('develop')
    for (const dimension of ['scope_breadth', 'novelty', 'data_migration']) {
      plan = after(plan, { type: 'overrideScore', dimension, to: { score: 3, reason: 'It is large' } })
    }
    expect(() => advance(plan)).toThrow('two alternatives')
  })

  test('what is emptied during a run holds the plan back all the same', () => {
    const plan = afterRun(afterEdit(advance(makePlan('discover')), 'scope.intendedBehavior', ''))
    expect(plan.phase).toBe('discover')
  })
})

describe('drafts', () => {
  test('drafting again replaces nothing until a person accepts', () => {
    const edited = afterEdit(makePlan('discover'), 'scope.problem', 'My words')
    const proposed = afterDraft(after(edited, { type: 'draftAgain', kind: 'scope' }))
    const settle = (accept) => after(proposed, { type: 'settleProposal', kind: 'scope', accept }).scope.problem
    expect([proposed.scope.problem, settle(false), settle(true)]).toEqual([
      'My words',
      'My words',
      makeArtifacts().scope.problem,
    ])
  })
})

describe('judgements', () => {
  test('confirming an area changes the risk and its score', () => {
    const plan = after(makePlan(), {
      type: 'judgeRiskArea',
      area: 'security',
      confirmed: true,
      reason: 'It reads tokens',
    })
    expect(assess(plan).risk).toMatchObject({ level: 'HIGH', judged: 'LOW' })
    expect(assess(plan).complexity.dimensions[2].score).toBe(2)
  })

  test('the risk can be raised but not lowered, and is never rescored', () => {
    expect(
      assess(after(makePlan(), { type: 'raiseRisk', to: { level: 'CRITICAL', reason: 'Audited' } })).tier.tier,
    ).toBe('deep')
    expect(() => after(makePlan(), { type: 'raiseRisk', to: { level: 'LOW', reason: 'Fine' } })).toThrow(
      'dismiss an area',
    )
    expect(() => after(makePlan(), { type: 'overrideScore', dimension: 'risk_level', to: null })).toThrow(
      'comes from Research',
    )
  })

  test('dismissing a pattern lowers the confidence in them', () => {
    expect(after(makePlan(), { type: 'dismissPattern', patternId: 'a' }).research.patternConfidence).toBe('MEDIUM')
  })
})

describe('drift', () => {
  const citations = [{ unitId: 'u1', citation: makeCitation() }]
  const cited = () => afterRun(advance(makePlan('deliver')), {}, {}, citations)
  const checked = (plan, state, now) =>
    afterReport(plan, {
      type: 'citationsChecked',
      commit: 'd'.repeat(40),
      outcomes: [{ id: plan.citations[0].id, state, now }],
    })

  test('moved lines are followed without an event', () => {
    const before = cited()
    const plan = checked(before, 'moved', makeCitation('src/moved.ts'))
    expect(plan).toMatchObject({ revision: before.revision, citations: [{ path: 'src/moved.ts', drift: null }] })
  })

  test('changed lines are marked once, reopen no gate, and stay marked until someone confirms them', () => {
    const now = makeCitation(undefined, ['changed'])
    const plan = checked(cited(), 'changed', now)
    expect(summarize(plan, {})).toMatchObject({
      drifted: true,
      gates: [{ kind: 'HIGH' }, { kind: 'HIGH' }, { kind: 'HIGH' }, { kind: 'HIGH' }],
    })
    expect(checked(plan, 'changed', now).revision).toBe(plan.revision)
    expect(
      afterRun(after(plan, { type: 'runGate', gate: 'deliver' }), {}, {}, citations).citations[0].drift.state,
    ).toBe('changed')
    expect(after(plan, { type: 'confirmCitation', citationId: plan.citations[0].id }).citations).toMatchObject([
      { lines: ['changed'], drift: null },
    ])
  })
})

describe('ending', () => {
  test('an ended plan takes no change until it is reopened', () => {
    const ended = after(advance(makePlan('define')), { type: 'end', as: 'abandoned', reason: 'Not needed' })
    expect(ended).toMatchObject({ endReason: 'Not needed', gates: { define: { status: 'cancelled' } } })
    expect(() => afterEdit(ended, 'plan.title', 'New')).toThrow('This plan is abandoned')
    expect(afterEdit(after(ended, { type: 'reopen' }), 'plan.title', 'New').title).toBe('New')
  })

  test('done is no way round the last gate', () => {
    expect(() => after(makePlan('deliver'), { type: 'end', as: 'done' })).toThrow('Final check')
    expect(after(makePlan(), { type: 'end', as: 'done' }).status).toBe('done')
  })
})

test('removing a unit from the middle of a chain keeps the order of the rest', () => {
  const units = [makeUnit(1), makeUnit(2, { dependsOn: ['u1'] }), makeUnit(3, { dependsOn: ['u2'] })]
  const plan = after(makePlan('develop', { design: makeDesign(units) }), { type: 'removeUnit', unitId: 'u2' })
  expect(plan.design.units.map(({ dependsOn }) => dependsOn)).toEqual([[], ['u1']])
})

test('a request with no word in it is refused', () => {
  expect(requestSchema.safeParse('???').error.issues[0].message).toContain('Say in words')
  expect(requestSchema.safeParse('修复').success).toBe(true)
})
