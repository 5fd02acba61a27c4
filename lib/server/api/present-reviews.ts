import type { GatePolicy } from '@/lib/engine/gates/gate'
import type { Plan } from '@/lib/engine/plan/plan'
import { changedSince, seenOf } from '@/lib/engine/reviews/seen'
import { awaitsSignOff, whySignOff } from '@/lib/engine/reviews/sign-off'
import { signOffsOf } from '@/lib/engine/reviews/signers'
import type { PlanShape } from './shapes'

function signOffStatus(plan: Plan, policy: GatePolicy): Pick<PlanShape['signOff'], 'status' | 'by'> {
  const { signOff, signOffDue } = plan.reviewing
  if (signOff && !signOff.isVoid) return { status: 'given', by: signOff.by.name }
  if (awaitsSignOff(plan, policy)) return { status: signOffDue?.returned ? 'changes-requested' : 'waiting', by: null }
  // A plan that was past its last gate when the rule came needs one only if its text changes.
  const isDue = signOffDue !== null || (plan.phase !== 'complete' && whySignOff(plan, policy) !== null)
  return { status: isDue ? 'later' : 'not-required', by: null }
}

export function presentSignOff(plan: Plan, policy: GatePolicy): PlanShape['signOff'] {
  return {
    ...signOffStatus(plan, policy),
    signers: signOffsOf(plan).map(({ by }) => by.name),
    awaited: plan.reviewing.signOffDue?.awaited?.map(({ name }) => name) ?? [],
  }
}

/** What people have said of the plan, and what is still asked of them. */
export function presentReviews(
  plan: Plan,
  policy: GatePolicy,
): Pick<PlanShape, 'reviews' | 'awaitedReviewers' | 'signOff' | 'skips'> {
  const { reviews, requests } = plan.reviewing
  const now = reviews.length > 0 ? seenOf(plan) : {}
  return {
    reviews: reviews.map(({ by, verdict, note, revision, seen, at }) => ({
      by: by.name,
      verdict,
      note,
      revision,
      outdated: changedSince(seen, now).length > 0,
      at,
    })),
    awaitedReviewers: requests.map(({ reviewer }) => reviewer.name),
    signOff: presentSignOff(plan, policy),
    skips: plan.justifications.map(({ gate, author, reason, status, decision }) => ({
      gate,
      by: author.name,
      reason,
      status,
      decision: decision && { by: decision.by.name, note: decision.comment },
    })),
  }
}
