import { describe, expect, test } from 'vitest'
import { inboxItemsOf } from '@/lib/engine/inbox/items-of'
import { after, afterEdit, afterRun, commandContext, CREATOR, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'
import { lossesOfRevisit } from './revisit-losses'
import { standingOf } from './standing'

const THIRD = { id: 'third', name: 'Third' }
const blocked = () => afterRun(after(makePlan('deliver'), { type: 'advance', from: 'deliver' }), { confidence: 'LOW' })
const justify = (plan, reason = 'The file is generated at build time', changes = {}) =>
  after(plan, { type: 'justify', gate: 'deliver', reason }, changes)

function decisionOn(plan, more = {}) {
  const { id, hash } = plan.justifications.at(-1)
  return {
    type: 'decideJustification',
    justificationId: id,
    approve: true,
    comment: '',
    hash,
    runId: plan.gates.deliver.last?.runId ?? null,
    ...more,
  }
}
const approve = (plan, actor = TEAMMATE, changes = {}) => after(plan, decisionOn(plan), { actor, ...changes })

describe('asking', () => {
  test.each(['', ' \n\t', '\u200b\u200d\ufeff', '\u2060\u00ad', '\u3164', '\u2800', '\u00a0\u3000', '\ufe0f'])(
    'the blank reason %j is refused',
    (reason) => {
      expect(() => justify(blocked(), reason)).toThrow('A reason cannot be blank')
    },
  )

  test('a reason in any script is taken', () => expect(justify(blocked(), '手動で確認').justifications).toHaveLength(1))
  test('a reason past the limit is refused, naming it', () =>
    expect(() => justify(blocked(), 'x'.repeat(50_001))).toThrow('50,000'))

  test('the gate awaits approval, and still blocks', () => {
    const plan = justify(blocked())
    expect(standingOf(plan, 'deliver', {}).label).toBe('Waiting for approval')
    expect(() => after(plan, { type: 'advance', from: 'deliver' })).toThrow('did not pass')
  })

  test('only one waits at a time', () => expect(() => justify(justify(blocked()))).toThrow('already waits'))

  test('only its author can withdraw it', () => {
    const plan = justify(blocked())
    const withdraw = { type: 'withdrawJustification', justificationId: plan.justifications[0].id }
    expect(() => after(plan, withdraw, { actor: TEAMMATE })).toThrow('Only its author')
    expect(() => approve(after(plan, withdraw))).toThrow('already withdrawn')
  })
})

describe('deciding', () => {
  test('a teammate’s approval overrides the gate, keeps both names, and moves the plan on', () => {
    const plan = approve(justify(blocked()))
    expect(plan).toMatchObject({ phase: 'complete', gates: { deliver: { status: 'overridden' } } })
    expect(plan.justifications[0]).toMatchObject({ author: CREATOR, decision: { by: TEAMMATE, selfApproved: false } })
  })

  test('a gate can be overridden before it has run', () =>
    expect(approve(justify(makePlan('deliver'))).phase).toBe('complete'))
  test('its author cannot approve it', () =>
    expect(() => approve(justify(blocked()), CREATOR)).toThrow('your own override'))

  test('where the workspace allows self-approval, it is marked as such', () => {
    expect(
      approve(justify(blocked()), CREATOR, { allowSelfApproval: true }).justifications[0].decision.selfApproved,
    ).toBe(true)
  })

  test('the plan’s creator can approve only while no third member could', () => {
    const plan = justify(blocked(), 'Checked by hand', { actor: TEAMMATE })
    const three = { approverIds: [CREATOR.id, TEAMMATE.id, THIRD.id] }
    expect(() => approve(plan, CREATOR, three)).toThrow('You created this plan')
    expect(approve(plan, THIRD, three).phase).toBe('complete')
    expect(approve(plan, CREATOR).phase).toBe('complete')
  })

  test('a rejection needs a comment, leaves the gate blocked, and can be followed by a new request', () => {
    const plan = justify(blocked())
    expect(() => after(plan, decisionOn(plan, { approve: false }), { actor: TEAMMATE })).toThrow('Say why')
    const rejected = after(plan, decisionOn(plan, { approve: false, comment: 'Fix the path' }), { actor: TEAMMATE })
    expect(standingOf(rejected, 'deliver', {}).kind).toBe('blocked')
    expect(justify(rejected).justifications.map(({ status }) => status)).toEqual(['rejected', 'pending'])
  })

  test('a decision on a result that has since been replaced is refused', () => {
    const plan = justify(blocked())
    const rerun = afterRun(after(plan, { type: 'runGate', gate: 'deliver' }), { confidence: 'LOW' })
    expect(() => after(rerun, decisionOn(plan), { actor: TEAMMATE })).toThrow('The evidence has changed')
  })
})

describe('voiding', () => {
  test.each([
    ['an edit', (plan) => afterEdit(plan, 'design.approach', 'Another way')],
    ['a revisit', (plan) => after(plan, { type: 'revisit', phase: 'deliver' })],
  ])('%s voids a justification, pending or approved', (_, reopen) => {
    const pending = justify(blocked())
    expect(() => approve(reopen(pending))).toThrow('no longer applies')
    const reopened = reopen(approve(pending))
    expect(reopened.justifications[0].status).toBe('void')
    expect(standingOf(reopened, 'deliver', {}).label).toMatch(/\(was overridden\)$/)
  })

  test('a check that passes makes a waiting justification needless', () => {
    expect(afterRun(after(justify(blocked()), { type: 'runGate', gate: 'deliver' })).justifications[0].status).toBe(
      'void',
    )
  })
})

describe('telling the people concerned', () => {
  const told = (plan) => inboxItemsOf(plan, commandContext()).filter(({ kind }) => kind === 'lapsed-justification')
  const pending = justify(blocked())

  test('a rejection reaches the author, until they ask again', () => {
    const rejected = after(pending, decisionOn(pending, { approve: false, comment: 'No' }), { actor: TEAMMATE })
    expect(told(rejected)).toMatchObject([{ on: [CREATOR.id], by: TEAMMATE }])
    expect(told(justify(rejected))).toEqual([])
  })

  test('a voiding reaches the author and whoever approved, but not when the check has passed', () => {
    const edit = (plan) => afterEdit(plan, 'scope.problem', 'Another problem')
    expect(told(edit(pending))).toMatchObject([{ on: [CREATOR.id] }])
    expect(told(edit(approve(pending)))).toMatchObject([{ on: [CREATOR.id, TEAMMATE.id] }])
    expect(told(afterRun(after(pending, { type: 'runGate', gate: 'deliver' })))).toEqual([])
  })

  test('a revisit says beforehand which gates it resets and which justification it voids', () => {
    expect(lossesOfRevisit(approve(pending), 'develop', commandContext())).toMatchObject({
      gates: ['develop', 'deliver'],
      justifications: [{ status: 'approved' }],
    })
  })
})

test('a late request to cancel a check stops no later one', () => {
  const first = after(makePlan('deliver'), { type: 'runGate', gate: 'deliver' })
  const cancel = { type: 'cancelRun', gate: 'deliver', runId: first.gates.deliver.run.id }
  const second = after(after(first, cancel), { type: 'runGate', gate: 'deliver' })
  expect(() => after(second, cancel)).toThrow('already ended')
})
