import { describe, expect, test } from 'vitest'
import { nextStep } from '@/lib/engine/plan/next-step'
import { INTERACTION_MODES, PACES } from '@/lib/engine/plan/plan'
import { after, afterEdit, afterRun, makePlan } from '@/lib/engine/testing/make-plan'

const advance = (plan) => after(plan, { type: 'advance', from: plan.phase, rerun: true })

describe.each(INTERACTION_MODES.flatMap((mode) => PACES.map((pace) => [mode, pace])))('%s at pace %s', (mode, pace) => {
  const inDeliver = () => ({ ...makePlan('deliver'), mode, pace })

  test('stops for a blocked gate', () => {
    const plan = afterRun(advance(inDeliver()), { confidence: 'LOW' })
    expect([plan.phase, nextStep(plan, {}).step]).toEqual(['deliver', 'blocked'])
  })

  test('stops for a cycle, and names it', () => {
    expect(() => advance(afterEdit(inDeliver(), 'unit.u1.dependsOn', ['u2']))).toThrow(/cycle: U\d → U\d → U\d/)
  })

  test('stops for the question before tasks are created', () => {
    const checked = afterRun(advance(inDeliver()))
    expect(checked.checkpoint ? advance(checked) : checked).toMatchObject({
      phase: 'complete',
      slicing: 'unasked',
      tasks: [],
    })
  })
})

describe('at a checkpoint', () => {
  const paused = () => afterRun(advance({ ...makePlan('develop'), mode: 'detailed' }))

  test('Edit and retry keeps the artifact, and the gate runs again before the next checkpoint', () => {
    const retried = after(paused(), { type: 'revisit', phase: 'develop' })
    expect(retried).toMatchObject({
      checkpoint: null,
      design: paused().design,
      gates: { develop: { status: 'reset' } },
    })
    expect(nextStep(afterRun(advance(retried)), {}).step).toBe('checkpoint')
  })

  test('Abort needs a reason and deletes nothing, and reopening resumes there', () => {
    expect(() => after(paused(), { type: 'end', as: 'abandoned' })).toThrow('Say why')
    const aborted = after(paused(), { type: 'end', as: 'abandoned', reason: 'Not this year.' })
    expect(aborted).toMatchObject({ status: 'abandoned', endReason: 'Not this year.', design: paused().design })
    expect(nextStep(after(aborted, { type: 'reopen' }), {}).step).toBe('checkpoint')
  })

  test('a skipped gate leads to the checkpoint as a finished run does', () => {
    const skipped = after({ ...makePlan('develop'), mode: 'detailed' }, { type: 'skipGate', gate: 'develop' })
    expect(nextStep(skipped, {}).step).toBe('checkpoint')
  })
})
