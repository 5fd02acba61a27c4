import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { commandSchema, decide } from '@/lib/engine/plan/decide'
import { nextStep } from '@/lib/engine/plan/next-step'
import { PHASES } from '@/lib/engine/plan/phases'
import { Refused } from '@/lib/engine/refusal'
import {
  after,
  afterDraft,
  afterEdit,
  afterReport,
  afterRun,
  commandContext,
  COMMIT,
  makePlan,
  makeVerdict,
  TEAMMATE,
} from '@/lib/engine/testing/make-plan'
import { enforcementOf, GATES } from './gate'
import { standingOf } from './standing'
import { subjectHash } from './subject'

const advance = (plan, changes = {}) => after(plan, { type: 'advance', from: plan.phase }, changes)
const cancelled = (phase) => after(advance(makePlan(phase)), { type: 'cancelRun', gate: phase })
const labels = (plan) => GATES.map((gate) => standingOf(plan, gate, {}).label)

describe('every transition', () => {
  test.each(GATES)('leaving %s starts its gate, and waits for it', (phase) => {
    const { value } = decide(makePlan(phase), { type: 'advance', from: phase, rerun: false }, commandContext())
    expect(value.plan.phase).toBe(phase)
    expect(value.jobs).toEqual([{ name: 'run-gate', gate: phase, runId: value.plan.gates[phase].run.id }])
  })

  test('a second click on Continue starts no second run, and a late one moves no second phase', () => {
    const running = advance(makePlan('discover'))
    expect(advance(running).gates.discover.run).toEqual(running.gates.discover.run)
    expect(() => after(afterRun(running), { type: 'advance', from: 'discover' })).toThrow('The plan is now at Research')
  })

  test('a check run by hand leaves the plan where it is, and is not repeated on moving on', () => {
    const checked = afterRun(after(makePlan('discover'), { type: 'runGate', gate: 'discover' }))
    expect(checked.phase).toBe('discover')
    expect(advance(checked).phase).toBe('define')
  })

  test('a gate ahead of the plan can be neither run nor skipped', () => {
    for (const type of ['runGate', 'skipGate']) {
      expect(() => after(makePlan('discover'), { type, gate: 'develop' })).toThrow('has not reached Design')
    }
  })

  test('no request can report a result', () => {
    const report = {
      type: 'runFinished',
      gate: 'deliver',
      runId: 'x',
      evidence: { verdict: makeVerdict() },
      citations: [],
    }
    expect(commandSchema.safeParse(report).success).toBe(false)
  })
})

describe('an advisory gate', () => {
  test('goes on at LOW', () =>
    expect(afterRun(advance(makePlan('discover')), { confidence: 'LOW' }).phase).toBe('define'))
  test('runs by itself after being cancelled', () =>
    expect(advance(cancelled('define')).gates.define.status).toBe('running'))

  test('can be skipped before a run, which is logged', () => {
    const { value } = decide(makePlan('discover'), { type: 'skipGate', gate: 'discover', reason: '' }, commandContext())
    expect(value.events.map(({ type }) => type)).toEqual(['gate.skipped', 'plan.advanced'])
    expect(value.plan.gates.discover.skip.by.name).toBe('Creator')
  })

  test('can be skipped during a run, whose result is then discarded', () => {
    const running = advance(makePlan('discover'))
    const skipped = after(running, { type: 'skipGate', gate: 'discover' })
    const late = {
      type: 'runFinished',
      gate: 'discover',
      runId: running.gates.discover.run.id,
      evidence: { verdict: makeVerdict() },
      citations: [],
    }
    expect(afterReport(skipped, late)).toEqual(skipped)
  })
})

describe('a gatekeeper gate', () => {
  test.each([{ confidence: 'LOW' }, { confidence: 'MEDIUM', timedOut: true }])('goes on at %o', (verdict) => {
    expect(afterRun(advance(makePlan('develop')), verdict).phase).toBe('deliver')
  })

  test('halts when not run, until it is run or skipped', () => {
    const plan = cancelled('develop')
    expect(nextStep(plan, {})).toEqual({ step: 'not-run', gate: 'develop' })
    expect(() => advance(plan)).toThrow('Run it first')
    expect(afterRun(after(plan, { type: 'advance', from: 'develop', rerun: true })).phase).toBe('deliver')
    expect(after(plan, { type: 'skipGate', gate: 'develop' }).phase).toBe('deliver')
  })
})

describe('a mandatory gate', () => {
  test.each([
    [{ confidence: 'LOW' }, 'Nothing in the repository backs the plan'],
    [{ confidence: 'LOW', refutedClaims: 2 }, '2 wrong paths'],
    [{ confidence: 'LOW', allSourcesFailed: true }, 'Every source failed'],
    [{ confidence: 'MEDIUM', onlyWebMatched: true }, 'Only the web'],
    [{ confidence: 'MEDIUM', timedOut: true }, 'ran out of time'],
  ])('blocks at %o', (verdict, why) => {
    const plan = afterRun(advance(makePlan('deliver')), verdict)
    expect(plan).toMatchObject({ phase: 'deliver', advancing: false, baselineCommit: null })
    expect(() => advance(plan)).toThrow(why)
  })

  test('blocks when not run', () => expect(() => advance(cancelled('deliver'))).toThrow('has not been run'))
  test('cannot simply be skipped', () =>
    expect(() => after(makePlan('deliver'), { type: 'skipGate', gate: 'deliver' })).toThrow('must pass'))

  test('passes at MEDIUM, and records the baseline commit', () => {
    expect(afterRun(advance(makePlan('deliver')), { confidence: 'MEDIUM' })).toMatchObject({
      phase: 'complete',
      baselineCommit: COMMIT,
    })
  })

  test('passes once a later run finishes in time', () => {
    const timedOut = afterRun(advance(makePlan('deliver')), { confidence: 'MEDIUM', timedOut: true })
    expect(afterRun(after(timedOut, { type: 'advance', from: 'deliver', rerun: true })).phase).toBe('complete')
  })
})

describe('a repository’s policy', () => {
  test('can raise a level but not lower one', () => {
    expect(enforcementOf('discover', { discover: 'mandatory' })).toBe('mandatory')
    expect(enforcementOf('deliver', { deliver: 'advisory' })).toBe('mandatory')
  })

  test('makes a raised gate block', () => {
    const rules = { policy: { discover: 'mandatory' } }
    const plan = afterRun(advance(makePlan('discover'), rules), { confidence: 'LOW' }, rules)
    expect(nextStep(plan, rules.policy).step).toBe('blocked')
  })
})

describe('a result belongs to what it checked', () => {
  test.each([
    ['scope.problem', 'Another problem', 0],
    ['research.keyTerms', ['disk'], 1],
    ['design.approach', 'Use a table', 2],
    ['unit.u1.files', [{ path: 'src/other.ts', intent: 'modify' }], 2],
    ['unit.u1.criteria', [{ id: 'c1', text: 'Reworded' }], 2],
    ['unit.u2.dependsOn', [], 2],
    ['unit.u1.name', 'Another name', 2],
    ['unit.u1.goal', 'Another goal', 2],
  ])('editing %s makes its gate and the later ones due', (field, value, first) => {
    expect(labels(afterEdit(makePlan(), field, value))).toEqual(
      GATES.map((_, index) => (index < first ? 'High confidence' : 'Out of date (was high)')),
    )
  })

  test.each([
    ['plan.title', 'Another title'],
    ['unit.u1.stage', 2],
    ['unit.u1.scenarios', []],
    ['delivery.overview', 'Another overview'],
    [
      'unit.u1.files',
      [
        { path: 'src/export/step1.ts', intent: 'modify' },
        { path: '', intent: 'modify' },
      ],
    ],
  ])('editing %s to %j reopens nothing', (field, value) => {
    expect(labels(afterEdit(makePlan(), field, value))).toEqual(Array(4).fill('High confidence'))
  })

  test('a run that ends after an edit is discarded', () => {
    const running = advance(makePlan('discover'))
    const edited = afterEdit(running, 'scope.problem', 'Another problem')
    const late = {
      type: 'runFinished',
      gate: 'discover',
      runId: running.gates.discover.run.id,
      evidence: { verdict: makeVerdict() },
      citations: [],
    }
    expect(afterReport(edited, late)).toMatchObject({
      phase: 'discover',
      gates: { discover: { status: 'outdated', last: null } },
    })
  })

  test('earlier gates that are due again run in order before the plan moves', () => {
    let plan = after(afterEdit(makePlan('deliver'), 'scope.problem', 'Another problem'), {
      type: 'advance',
      from: 'deliver',
      rerun: true,
    })
    const order = []
    while (plan.advancing) {
      order.push(GATES.find((gate) => plan.gates[gate].run))
      plan = afterRun(plan)
    }
    expect([...order, plan.phase]).toEqual(PHASES)
  })
})

describe('revisit', () => {
  test('resets that gate and the later ones, shows what they were, and keeps all content', () => {
    const before = afterRun(advance(makePlan('deliver')), { confidence: 'MEDIUM' })
    const plan = after(before, { type: 'revisit', phase: 'develop' })
    expect(labels(plan)).toEqual(['High confidence', 'High confidence', 'Reset (was high)', 'Reset (was medium)'])
    expect(plan).toMatchObject({ phase: 'develop', design: before.design, delivery: before.delivery })
  })

  test('moving on again runs the gate and drafts nothing over what is there', () => {
    const plan = afterRun(advance(after(makePlan(), { type: 'revisit', phase: 'define' })))
    expect(plan.phase).toBe('develop')
    expect(plan.drafting.design.jobId).toBeNull()
  })

  test('cannot jump forward', () =>
    expect(() => after(makePlan('define'), { type: 'revisit', phase: 'deliver' })).toThrow('has not reached'))
})

test('whatever happens, a plan enters a phase only past gates that hold for its present content', () => {
  const gate = fc.constantFrom(...GATES)
  const move = fc.oneof(
    {
      weight: 4,
      arbitrary: fc.boolean().map((rerun) => (plan) => after(plan, { type: 'advance', from: plan.phase, rerun })),
    },
    {
      weight: 4,
      arbitrary: fc
        .constantFrom('HIGH', 'LOW')
        .map(
          (confidence) => (plan) =>
            GATES.some((each) => plan.gates[each].run) ? afterRun(plan, { confidence }) : plan,
        ),
    },
    fc.tuple(fc.constantFrom('runGate', 'cancelRun', 'skipGate', 'justify'), gate).map(
      ([type, each]) =>
        (plan) =>
          after(plan, { type, gate: each, reason: 'Checked by hand' }),
    ),
    gate.map((phase) => (plan) => after(plan, { type: 'revisit', phase })),
    fc.tuple(fc.constantFrom('scope.problem', 'design.approach'), fc.constantFrom('One', 'Two')).map(
      ([field, text]) =>
        (plan) =>
          afterEdit(plan, field, text),
    ),
    fc.constant((plan) => {
      const { id = 'none', hash = '' } = plan.justifications.at(-1) ?? {}
      const runId = plan.gates.deliver.last?.runId ?? null
      return after(
        plan,
        { type: 'decideJustification', justificationId: id, approve: true, comment: '', hash, runId },
        { actor: TEAMMATE },
      )
    }),
  )
  let completions = 0
  fc.assert(
    fc.property(gate, fc.array(move, { minLength: 10, maxLength: 30 }), (start, moves) => {
      let plan = makePlan(start)
      for (const step of moves) {
        const before = plan
        try {
          plan = afterDraft(step(plan))
        } catch (error) {
          if (!(error instanceof Refused)) throw error
        }
        if (PHASES.indexOf(plan.phase) <= PHASES.indexOf(before.phase)) continue
        for (const passed of GATES.slice(0, PHASES.indexOf(plan.phase))) {
          expect(['checked', 'skipped', 'overridden']).toContain(plan.gates[passed].status)
          expect(plan.gates[passed].hash).toBe(subjectHash(plan, passed))
        }
        if (plan.phase !== 'complete') continue
        completions++
        const { status, last, hash } = plan.gates.deliver
        const approved = plan.justifications.some((each) => each.status === 'approved' && each.hash === hash)
        expect(approved || (status === 'checked' && last.confidence === 'HIGH')).toBe(true)
      }
    }),
    { seed: 7, numRuns: 150 },
  )
  expect(completions).toBeGreaterThan(10)
})
