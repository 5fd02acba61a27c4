import { expect, test } from 'vitest'
import { nextStep } from '@/lib/engine/plan/next-step'
import { INTERACTION_MODES, PACES, type Plan } from '@/lib/engine/plan/plan'
import {
  after,
  afterEdit,
  afterReport,
  afterRun,
  commandContext,
  CREATOR,
  makeDesign,
  makePlan,
  makeUnit,
  TEAMMATE,
} from '@/lib/engine/testing/make-plan'
import { reviewItems } from './review-items'
import { changedSince, seenOf } from './seen'
import { whySignOff } from './sign-off'
import { ALWAYS, awaitingSignOff, reviewed, signedOff } from './testing/reviewed'

const step = (plan: Plan) => nextStep(plan, ALWAYS.policy).step
const advance = (plan: Plan) => after(plan, { type: 'advance', from: plan.phase, rerun: true }, ALWAYS)
const inbox = (plan: Plan) => reviewItems(plan, commandContext(ALWAYS)).filter(({ kind }) => kind === 'sign-off')
const withTasks = () => after(signedOff(awaitingSignOff()), { type: 'createTasks' }, ALWAYS)

test.each(INTERACTION_MODES.flatMap((mode) => PACES.map((pace) => [mode, pace])))(
  '%s at pace %s stops for a required sign-off, and moves on once it is given',
  (mode, pace) => {
    // The second Continue answers the checkpoint, where there is one.
    const held = advance(awaitingSignOff({ ...makePlan('deliver'), mode, pace }))
    expect([held.phase, step(held)]).toEqual(['deliver', 'sign-off'])
    expect(inbox(held)).toMatchObject([{ on: { anyMemberBut: [CREATOR.id] } }])
    const signed = signedOff(held)
    expect(signed).toMatchObject({ phase: 'complete', reviewing: { signOff: { by: TEAMMATE, selfApproved: false } } })
    expect(inbox(signed)).toEqual([])
  },
)

test('an approved skip of the last gate still stops for the sign-off', () => {
  const plan = after(makePlan('deliver'), { type: 'justify', gate: 'deliver', reason: 'New ground.' }, ALWAYS)
  const { id: justificationId, hash } = plan.justifications[0]
  const command = {
    type: 'decideJustification',
    justificationId,
    hash,
    approve: true,
    comment: '',
    runId: null,
  } as const
  expect(step(after(plan, command, { ...ALWAYS, actor: TEAMMATE }))).toBe('sign-off')
})

test.each([
  ['never', 'CRITICAL', false],
  ['always', null, true],
  ['MEDIUM', null, false],
  ['MEDIUM', 'MEDIUM', true],
  ['HIGH', 'MEDIUM', false],
  ['HIGH', 'CRITICAL', true],
  ['CRITICAL', 'HIGH', false],
])('the rule %s with the risk raised to %s requires a sign-off: %s', (signOff, level, required) => {
  const plan = makePlan()
  plan.research.raisedRisk = level && { level, reason: 'Audited', by: 'Creator' }
  expect(whySignOff(plan, { signOff }) !== null).toBe(required)
})

test('dismissing the risk that the evidence shows does not avoid the sign-off', () => {
  const plan = makePlan()
  plan.research.riskAreas = [
    { area: 'security', confirmedByEvidence: true, evidence: '', topic: 'login', judgement: null },
  ]
  const dismissed = after(plan, { type: 'judgeRiskArea', area: 'security', confirmed: false, reason: 'Not so.' })
  expect(whySignOff(dismissed, { signOff: 'HIGH' })).toContain('the evidence puts the risk at high')
})

test.each([
  ['a viewer', { actor: { id: 'viewer', name: 'Viewer' }, allowSelfApproval: true }, 'A viewer cannot'],
  ['a token', { viaToken: true, allowSelfApproval: true }, 'A token cannot'],
  ['the author', { actor: CREATOR }, 'a teammate must sign it off'],
])('%s never signs off', (_, given, message) => {
  expect(() => signedOff(awaitingSignOff(), given)).toThrow(message)
})

test('the author signs off where self-approval is allowed, and it is marked', () => {
  const plan = signedOff(awaitingSignOff(), { actor: CREATOR, allowSelfApproval: true })
  expect(plan.reviewing.signOff.selfApproved).toBe(true)
})

test('an approving review is no sign-off', () => {
  expect(step(advance(reviewed(awaitingSignOff(), 'approved', ALWAYS)))).toBe('sign-off')
})

test('a sign-off cannot come before the last gate, nor twice, nor for text that has changed', () => {
  const held = awaitingSignOff()
  expect(() => signedOff(makePlan('deliver'))).toThrow('after its Final check')
  expect(() => signedOff(signedOff(held))).toThrow('Teammate has already signed')
  const edited = afterEdit(held, 'delivery.overview', 'Other.', ALWAYS)
  expect(() => after(edited, { type: 'signOff', seen: seenOf(held) }, { ...ALWAYS, actor: TEAMMATE })).toThrow(
    'has changed',
  )
})

test('asking for changes takes the sign-off out of the inboxes until it is asked for again', () => {
  const returned = reviewed(awaitingSignOff(), 'changes', ALWAYS)
  expect(inbox(returned)).toEqual([])
  expect(advance(returned).phase).toBe('deliver')
  expect(inbox(after(returned, { type: 'askForSignOffAgain' }, ALWAYS))).toHaveLength(1)
})

test('an edit that reopens the gate ends the wait until the gate is passed again', () => {
  const edited = afterEdit(awaitingSignOff(), 'design.approach', 'Use a table.', ALWAYS)
  expect(inbox(edited)).toEqual([])
  expect(step(afterRun(afterRun(advance(edited), {}, ALWAYS), {}, ALWAYS))).toBe('sign-off')
})

test('an edit voids a sign-off for good, and no task moves until the next one', () => {
  let plan = withTasks()
  const [first, second] = plan.tasks.map(({ id }) => id)
  const mark = (taskId, status) => (plan = after(plan, { type: 'setTaskStatus', taskId, status }, ALWAYS))
  mark(first, 'in-progress')
  expect(plan.reviewing.signOff.isVoid).toBe(false)
  plan = afterEdit(afterEdit(plan, 'design.rolloutNotes', 'At once.', ALWAYS), 'design.rolloutNotes', '', ALWAYS)
  expect([plan.reviewing.signOff.isVoid, step(plan)]).toEqual([true, 'sign-off'])
  expect(() => mark(first, 'completed')).toThrow('waits for its sign-off')
  expect(() => mark(second, 'in-progress')).toThrow('waits for its sign-off')
  expect(() => after(plan, { type: 'end', as: 'done' }, ALWAYS)).toThrow('waits for its sign-off')
  plan = signedOff(plan)
  mark(first, 'completed')
  expect(mark(second, 'in-progress').tasks[1].status).toBe('in-progress')
})

test('no tasks are created under a void sign-off', () => {
  const plan = afterEdit(signedOff(awaitingSignOff()), 'delivery.overview', 'Other.', ALWAYS)
  expect(() => after(plan, { type: 'createTasks' }, ALWAYS)).toThrow('waits for its sign-off')
})

test('the split that slicing makes by itself voids nothing', () => {
  const files = [...'abcdefg'].map((name) => ({ path: `src/${name}.ts`, intent: 'modify' }))
  const signed = signedOff(awaitingSignOff(makePlan('deliver', { design: makeDesign([makeUnit(1, { files })]) })))
  const plan = after(signed, { type: 'createTasks' }, ALWAYS)
  expect(plan.design.units[0].criteria.length).toBeGreaterThan(1)
  expect(plan.reviewing.signOff.isVoid).toBe(false)
  expect(changedSince(plan.reviewing.reviews[0].seen, seenOf(plan))).toEqual([])
})

test('a plan that was in Complete before the rule needs a sign-off only once its text changes', () => {
  const plan = after(makePlan(), { type: 'createTasks' }, ALWAYS)
  expect(step(plan)).toBe('tasks')
  expect(step(afterEdit(plan, 'delivery.overview', 'Other.', ALWAYS))).toBe('sign-off')
})

test('dropping the rule frees a plan that waits', () => {
  const freed = afterReport(awaitingSignOff(), { type: 'policyChanged' })
  expect(after(freed, { type: 'advance', from: 'deliver' }).phase).toBe('complete')
})

test('going back to Deliver and passing its gate by hand is no way round a void sign-off', () => {
  const back = after(
    afterEdit(withTasks(), 'delivery.overview', 'Other.', ALWAYS),
    { type: 'revisit', phase: 'deliver' },
    ALWAYS,
  )
  const plan = afterRun(after(back, { type: 'runGate', gate: 'deliver' }, ALWAYS), {}, ALWAYS)
  expect(() => after(plan, { type: 'setTaskStatus', taskId: plan.tasks[0].id, status: 'in-progress' }, ALWAYS)).toThrow(
    'has yet to move on from Plan',
  )
})
