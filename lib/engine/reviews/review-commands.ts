import { z } from 'zod'
import { idSchema, isBlank, typedText } from '@/lib/engine/limits'
import { ARTIFACT_OF } from '@/lib/engine/plan/phases'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { listOf } from '@/lib/text/wording'
import type { Review, Seen } from './review'
import { seenOf } from './seen'
import { awaitsSignOff, canApprove, completeSignOff, lacksSignOff, whyCannotSignOff } from './sign-off'

export const MOST_REVIEWERS = 20

const noteSchema = typedText('A note').default('')
/** What the person had before them. */
const seenSchema = z.partialRecord(z.enum(Object.values(ARTIFACT_OF)), z.string().max(64))

export const reviewCommandSchemas = [
  z.object({
    type: z.literal('requestReview'),
    reviewerIds: z
      .array(idSchema)
      .min(1, 'Choose at least one teammate.')
      .max(MOST_REVIEWERS, `You can ask at most ${MOST_REVIEWERS} teammates at once.`),
    note: noteSchema,
  }),
  z.object({ type: z.literal('withdrawReviewRequest'), requestId: idSchema }),
  z.object({ type: z.literal('review'), verdict: z.enum(['approved', 'changes']), note: noteSchema, seen: seenSchema }),
  z.object({ type: z.literal('signOff'), note: noteSchema, seen: seenSchema }),
  z.object({ type: z.literal('askForSignOffAgain') }),
] as const

function requireSomethingToRead({ plan }: Turn): void {
  if (!plan.scope) refuse('conflict', 'There is nothing to review yet. Wait for the Scope.')
}

function keepReview(turn: Turn, verdict: Review['verdict'], note: string, seen: Seen): Review {
  const { plan } = turn
  const { reviewing } = plan
  const by = personActing(turn)
  requireSomethingToRead(turn)
  if (turn.viaToken && verdict === 'approved')
    refuse('forbidden', 'A token cannot approve or sign off a plan. Do it in the browser.')
  if (!sameJson(seen, seenOf(plan)))
    refuse('stale', 'The plan has changed since you opened this. Read what changed, then decide.')
  if (verdict === 'approved' && !canApprove(plan, by.id, turn))
    refuse('forbidden', 'You wrote this plan, so a teammate must approve it. Ask one for a review.')
  const request = reviewing.requests.find(({ reviewer }) => reviewer.id === by.id)
  const askedById = (request?.by ?? plan.createdBy).id
  const review = { id: turn.newId(), by, at: turn.now, verdict, note, revision: plan.revision, seen, askedById }
  reviewing.requests = reviewing.requests.filter((other) => other !== request)
  reviewing.reviews = [...reviewing.reviews.filter((other) => other.by.id !== by.id), review]
  return review
}

export const reviewHandlers: Handlers<typeof reviewCommandSchemas> = {
  requestReview(turn, { reviewerIds, note }) {
    const { reviewing } = turn.plan
    const by = personActing(turn)
    requireSomethingToRead(turn)
    const reviewers = [...new Set(reviewerIds)].map((id) => {
      if (id === by.id) refuse('invalid', 'You need not ask yourself. Choose a teammate.', { field: 'reviewerIds' })
      const reviewer = turn.approvers.find((person) => person.id === id)
      return (
        reviewer ??
        refuse('invalid', 'Only members of this workspace can review; a viewer cannot.', { field: 'reviewerIds' })
      )
    })
    reviewing.requests = [
      ...reviewing.requests.filter(({ reviewer }) => !reviewerIds.includes(reviewer.id)),
      ...reviewers.map((reviewer) => ({ id: turn.newId(), reviewer, by, at: turn.now, note })),
    ]
    const names = reviewers.map(({ name }) => name)
    record(turn, 'review.requested', `asked ${listOf(names)} for a review`, { reviewers: names, note })
  },

  withdrawReviewRequest(turn, { requestId }) {
    const { reviewing } = turn.plan
    const request = reviewing.requests.find(({ id }) => id === requestId)
    if (!request) return
    reviewing.requests = reviewing.requests.filter((other) => other !== request)
    const { name, id } = request.reviewer
    if (id === personActing(turn).id) record(turn, 'review.declined', 'declined to review the plan')
    else record(turn, 'review.withdrawn', `withdrew the request for ${name}’s review`, { reviewer: name })
  },

  review(turn, { verdict, note, seen }) {
    if (verdict === 'changes' && isBlank(note)) refuse('invalid', 'Say what should change.', { field: 'note' })
    const { by, revision } = keepReview(turn, verdict, note, seen)
    if (verdict === 'approved') {
      record(turn, 'review.approved', 'approved the plan as it stands', { revision, note })
      return
    }
    record(turn, 'review.changes-requested', 'asked for changes', { revision, note })
    const { reviewing } = turn.plan
    const { signOffDue, otherSignOffs } = reviewing
    // Someone who has signed a plan that still waits for others takes that back.
    if (otherSignOffs && reviewing.signOff?.isVoid !== false)
      reviewing.otherSignOffs = otherSignOffs.filter((given) => given.by.id !== by.id)
    if (signOffDue && whyCannotSignOff(turn.plan, by.id, turn) === null) signOffDue.returned = true
  },

  signOff(turn, { note, seen }) {
    const { plan, policy } = turn
    const { reviewing } = plan
    const obstacle = whyCannotSignOff(plan, personActing(turn).id, turn)
    if (obstacle) refuse('forbidden', obstacle)
    if (reviewing.signOff?.isVoid === false)
      refuse('stale', `${reviewing.signOff.by.name} has already signed this off.`)
    if (!awaitsSignOff(plan, policy))
      refuse('conflict', 'The plan does not wait for a sign-off. That comes after its Final check.')
    const { by, at, revision } = keepReview(turn, 'approved', note, seen)
    const selfApproved = by.id === plan.createdBy.id
    const given = { by, at, note, revision, seen: { ...seen }, selfApproved, isVoid: false }
    reviewing.otherSignOffs = [...(reviewing.otherSignOffs ?? []), given]
    record(turn, 'sign-off.given', `signed off ${selfApproved ? 'their own' : 'the'} plan`, {
      revision,
      note,
      selfApproved,
    })
    if (lacksSignOff(plan, turn)) return
    completeSignOff(plan)
    reviewing.signOffDue = null
    // Moving on is what the plan was held from.
    if (plan.phase === 'deliver') plan.advancing = true
  },

  askForSignOffAgain(turn) {
    const { reviewing } = turn.plan
    if (!reviewing.signOffDue?.returned) return
    reviewing.signOffDue = { id: turn.newId(), returned: false }
    record(turn, 'sign-off.requested', 'asked for the sign-off again')
  },
}
