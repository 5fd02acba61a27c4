import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { decide } from '@/lib/engine/plan/decide'
import { nextStep } from '@/lib/engine/plan/next-step'
import {
  after,
  afterDraft,
  afterEdit,
  afterReport,
  afterRun,
  commandContext,
  makeArtifacts,
  makePlan,
} from '@/lib/engine/testing/make-plan'

const advance = (plan) => after(plan, { type: 'advance', from: plan.phase })
const awaitingResearch = () => afterRun(advance(makePlan('discover')))
const failure = (plan, message, kind = 'research') =>
  ({ type: 'draftFailed', kind, jobId: plan.drafting[kind].jobId, message }) as const
const fail = (plan, ...messages) => messages.reduce((each, message) => afterReport(each, failure(each, message)), plan)
const eventsOf = (plan, input) => decide(plan, input, commandContext({ actor: null })).value.events

describe('a draft that fails', () => {
  test('is tried again by itself, and the plan goes on', () => {
    const retrying = fail(awaitingResearch(), 'No clone.')
    expect(nextStep(retrying, {})).toEqual({ step: 'drafting', kind: 'research' })
    expect(afterDraft(retrying).research).not.toBeNull()
  })

  test('stops its phase at the same error twice, and marks the artifact failed', () => {
    expect(nextStep(fail(awaitingResearch(), 'No clone.', 'No clone.'), {})).toEqual({
      step: 'draft-failed',
      kind: 'research',
      failure: 'No clone. Groundplan tried again once, then stopped.',
    })
  })

  test('gets one retry for each error and two for the phase, whatever the errors are', () => {
    fc.assert(
      fc.property(fc.array(fc.constantFrom('A.', 'B.', 'C.'), { minLength: 3, maxLength: 3 }), (errors) => {
        let [plan, attempts] = [awaitingResearch(), 0]
        while (plan.drafting.research.jobId) plan = fail(plan, errors[attempts++])
        expect(attempts).toBe(errors[0] === errors[1] ? 2 : 3)
      }),
      { seed: 1, numRuns: 30 },
    )
  })

  test('is in the history with its phase, step, category, recovery, outcome, suggestion and time', () => {
    const first = awaitingResearch()
    expect(eventsOf(first, failure(first, 'No clone.'))).toMatchObject([
      { type: 'plan.warning', details: { outcome: 'recovered', recovery_attempted: 'Groundplan tried again.' } },
    ])
    const second = fail(first, 'No clone.')
    const [{ type, summary, details }] = eventsOf(second, failure(second, 'No clone.'))
    expect([type, summary]).toEqual(['plan.error', expect.stringContaining('could not draft the Research.')])
    expect(details).toEqual({
      phase: 'define',
      step: 'draft the Research',
      category: 4,
      trigger: 'No clone.',
      recovery_attempted: 'Groundplan tried again once, then stopped.',
      outcome: 'terminated',
      suggestion: 'Try again, or resume from Scope.',
      timestamp: commandContext().now,
    })
  })

  test('has its retries again when a person tries', () => {
    const again = after(fail(awaitingResearch(), 'A.', 'A.'), { type: 'draftAgain', kind: 'research' })
    expect(afterDraft(fail(again, 'A.')).research).not.toBeNull()
  })

  test('leaves a plan that resumes from the last good phase with its work', () => {
    const edited = afterEdit(makePlan('discover'), 'scope.additionalContext', 'Mine')
    const stopped = fail(afterRun(advance(edited)), 'A.', 'A.')
    const resumed = afterDraft(afterRun(advance(after(stopped, { type: 'revisit', phase: 'discover' }))))
    expect(resumed).toMatchObject({ phase: 'define', scope: { additionalContext: 'Mine' } })
    expect(nextStep(resumed, {}).step).toBe('ready')
  })

  test('only warns when an earlier draft stands, until someone dismisses it', () => {
    const plan = fail(after(makePlan('define'), { type: 'draftAgain', kind: 'research' }), 'A.', 'A.')
    expect(plan.drafting.research).toMatchObject({ jobId: null, failure: null })
    expect(plan.faults.warnings).toMatchObject([{ recovery_attempted: 'The Research stays as it was.' }])
    expect(after(plan, { type: 'dismissWarning', trigger: 'A.' }).faults.warnings).toEqual([])
  })
})

describe('a phase checks its input', () => {
  test.each([null, {}])('an artifact that is %j is redone once, and then the phase stops', (scope) => {
    const redoing = advance({ ...makePlan('define'), scope })
    expect(redoing).toMatchObject({ phase: 'discover', faults: { warnings: [{ category: 1 }] } })
    expect(nextStep(afterDraft(redoing), {})).toEqual({ step: 'ready', gate: 'discover' })
    expect(nextStep(afterDraft(redoing, { scope }), {})).toMatchObject({ step: 'draft-failed', kind: 'scope' })
  })

  test.each([
    ['scope', 'problem', 'discover'],
    ['research', 'patterns', 'define'],
    ['design', 'units', 'develop'],
    ['delivery', 'risks', 'deliver'],
  ])('a %s without its %s is redone in %s, and the history keeps what it held', (kind, field, phase) => {
    const plan = makePlan()
    delete plan[kind][field]
    const { plan: redoing, events, jobs } = decide(plan, { type: 'createTasks' } as never, commandContext()).value
    expect(redoing).toMatchObject({ phase, tasks: [], gates: { deliver: { status: 'reset' } } })
    expect(redoing.faults.warnings).toMatchObject([{ category: 2, trigger: expect.stringContaining(field) }])
    expect(jobs).toMatchObject([{ name: 'draft-artifact', kind }])
    expect(events[0].details).toEqual({ kind, before: plan[kind] })
  })

  test('a malformed draft is never adopted', () => {
    const plan = afterDraft(awaitingResearch(), { research: { summary: 'Only this' } as never })
    expect(nextStep(plan, {})).toEqual({ step: 'drafting', kind: 'research' })
  })

  test('an artifact of the wrong type stops the phase with no retry', () => {
    const plan = advance({ ...makePlan('develop'), research: makeArtifacts().scope })
    expect(nextStep(plan, {})).toMatchObject({ kind: 'research', failure: expect.stringMatching(/is a Scope\.$/) })
  })

  test('an artifact that is pending or failed is refused', () => {
    expect(() => advance(awaitingResearch())).toThrow('Wait for its draft')
    expect(() => advance(fail(awaitingResearch(), 'A.', 'A.'))).toThrow('The Research failed')
  })

  test.each([undefined, 'turbo'])('a stored mode of %s becomes smart, with a warning', (mode) => {
    const plan = advance({ ...makePlan('discover'), mode })
    expect(plan).toMatchObject({ mode: 'smart', advancing: true, faults: { warnings: [{ category: 5 }] } })
  })

  test('an invalid mode in a request is refused with the valid ones', () => {
    expect(() => afterEdit(makePlan('discover'), 'plan.mode', 'turbo')).toThrow('detailed, smart, autopilot')
  })

  test('an abort stops at once and records why', () => {
    const plan = after(advance(makePlan('discover')), { type: 'end', as: 'abandoned', reason: 'Not needed.' })
    expect(plan).toMatchObject({ endReason: 'Not needed.', advancing: false, gates: { discover: { run: null } } })
  })
})
