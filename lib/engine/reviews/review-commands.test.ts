import { expect, test } from 'vitest'
import type { Plan } from '@/lib/engine/plan/plan'
import {
  after,
  afterDraft,
  afterEdit,
  afterRun,
  commandContext,
  CREATOR,
  makePlan,
  TEAMMATE,
} from '@/lib/engine/testing/make-plan'
import { reviewItems } from './review-items'
import { changedSince, seenOf } from './seen'
import { reviewed } from './testing/reviewed'

const asked = (plan = makePlan('develop'), reviewerIds = [TEAMMATE.id]) =>
  after(plan, { type: 'requestReview', reviewerIds, note: 'See U2.' })
const outdatedBy = (plan: Plan) => changedSince(plan.reviewing.reviews[0].seen, seenOf(plan))
const waits = (plan: Plan) => reviewItems(plan, commandContext()).map(({ on, summary }) => [on, summary])

test('a request waits on its reviewer until they give a verdict, which names the revision', () => {
  const plan = asked()
  expect(waits(plan)).toEqual([[[TEAMMATE.id], 'asked for a review']])
  const done = reviewed(plan)
  expect(waits(done)).toEqual([])
  expect(done.reviewing.reviews).toMatchObject([{ by: TEAMMATE, verdict: 'approved', revision: plan.revision }])
})

test('asking someone twice leaves one request', () => {
  expect(asked(asked(), [TEAMMATE.id, TEAMMATE.id]).reviewing.requests).toHaveLength(1)
})

test.each([
  ['nobody', [], 'at least one'],
  ['oneself', [CREATOR.id], 'need not ask yourself'],
  ['a viewer or an outsider', ['viewer'], 'Only members'],
])('a review cannot be asked of %s', (_, ids, message) => {
  expect(() => asked(makePlan(), ids)).toThrow(message)
})

test('a request can be withdrawn, and doing so twice changes nothing', () => {
  const plan = asked()
  const command = { type: 'withdrawReviewRequest', requestId: plan.reviewing.requests[0].id } as const
  const withdrawn = after(plan, command)
  expect(waits(withdrawn)).toEqual([])
  expect(after(withdrawn, command)).toEqual(withdrawn)
})

test('asking for changes needs a note', () => {
  const plan = makePlan()
  expect(() => after(plan, { type: 'review', verdict: 'changes', note: ' \u200b', seen: seenOf(plan) })).toThrow(
    'Say what should change',
  )
})

test('a person’s new verdict replaces their last', () => {
  expect(reviewed(reviewed(makePlan(), 'changes')).reviewing.reviews).toMatchObject([{ verdict: 'approved' }])
})

test('a verdict on text that has changed meanwhile is refused', () => {
  const plan = makePlan()
  const edited = afterEdit(plan, 'design.rolloutNotes', 'All at once.')
  expect(() => after(edited, { type: 'review', verdict: 'approved', seen: seenOf(plan) })).toThrow(
    'has changed since you opened',
  )
})

test('changes asked for wait on whoever asked, until the text changes or they ask again', () => {
  const plan = reviewed(asked(), 'changes')
  expect(waits(plan)).toEqual([[[CREATOR.id], 'asked for changes']])
  expect(waits(afterEdit(plan, 'design.approach', 'Use a table.'))).toEqual([])
  expect(waits(asked(plan))).toEqual([[[TEAMMATE.id], 'asked for a review']])
})

test.each([
  ['scope.intendedBehavior', 'Nothing is lost.', 'scope'],
  ['research.constraints', ['Node 20'], 'research'],
  ['unit.u2.dependsOn', [], 'design'],
  ['unit.u1.scenarios', [], 'design'],
  ['delivery.tierPreference', 'deep', 'delivery'],
])('editing %s outdates a review', (field, value, kind) => {
  expect(outdatedBy(afterEdit(reviewed(makePlan()), field, value))).toEqual([kind])
})

test('ticks, priorities, the title, the mode and an empty row outdate no review', () => {
  let plan = after(reviewed(makePlan()), { type: 'createTasks' })
  const taskId = plan.tasks[0].id
  plan = after(plan, { type: 'setTaskStatus', taskId, status: 'completed' })
  plan = after(plan, { type: 'setTaskPriority', taskId, priority: 'P2' })
  plan = afterEdit(afterEdit(plan, 'plan.title', 'Renamed'), 'plan.mode', 'detailed')
  plan = afterEdit(plan, 'scope.successCriteria', [...plan.scope.successCriteria, { id: 'new', text: '' }])
  expect(outdatedBy(plan)).toEqual([])
})

test('a review of the Scope stands when the Research is drafted', () => {
  const plan = afterDraft(afterRun(after(reviewed(makePlan('discover')), { type: 'advance', from: 'discover' })))
  expect(plan.research).not.toBeNull()
  expect(outdatedBy(plan)).toEqual([])
})

test('a review holds again once the text is put back', () => {
  const plan = reviewed(makePlan())
  expect(
    outdatedBy(afterEdit(afterEdit(plan, 'design.approach', 'Other.'), 'design.approach', plan.design.approach)),
  ).toEqual([])
})

test('an approved engineering decision is part of the Design that was reviewed', () => {
  const plan = reviewed(makePlan())
  const deciding = (verdict) => ({
    ...plan,
    engineering: { decisions: [{ number: 1, choice: 'Use SQLite.', verdict }] },
  })
  expect(outdatedBy(deciding(null))).toEqual([])
  expect(outdatedBy(deciding({ approved: true }))).toEqual(['design'])
})

test('the author approves their own plan only when asked, or where self-approval is allowed', () => {
  const approved = (plan: Plan, given = {}) =>
    reviewed(plan, 'approved', { actor: CREATOR, ...given }).reviewing.reviews
  expect(() => approved(makePlan())).toThrow('a teammate must approve it')
  expect(approved(makePlan(), { allowSelfApproval: true })).toHaveLength(1)
  expect(
    approved(after(makePlan(), { type: 'requestReview', reviewerIds: [CREATOR.id] }, { actor: TEAMMATE })),
  ).toHaveLength(1)
})
