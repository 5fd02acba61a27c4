import type { InboxItem, InboxRules } from '@/lib/engine/inbox/inbox-item'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Review } from './review'
import { changedSince, seenOf } from './seen'
import { awaitsSignOff } from './sign-off'

/** The requests for changes whose reviewer has not been asked again, whether or not the plan has changed since. */
function changesAsked({ reviewing: { reviews, requests } }: Plan): Review[] {
  return reviews.filter(
    ({ verdict, by, lapsed }) =>
      verdict === 'changes' && !lapsed && !requests.some(({ reviewer }) => reviewer.id === by.id),
  )
}

/** Changes that were asked for wait until the plan changes, or their reviewer is asked again. */
export function unansweredReviews(plan: Plan): Review[] {
  const asked = changesAsked(plan)
  if (asked.length === 0) return []
  const now = seenOf(plan)
  return asked.filter(({ seen }) => changedSince(seen, now).length === 0)
}

type Asking = { type: 'requestReview'; reviewerIds: string[]; note: string } | { type: 'askForSignOffAgain' }

/** Asks the reviewers named, or else those who wanted changes. A sign-off that was sent back is asked for again. */
export function askingAgain(plan: Plan, members: Person[], asker: Person, named: Person[] = [], note = ''): Asking[] {
  const earlier = members.filter(({ id }) => id !== asker.id && changesAsked(plan).some(({ by }) => by.id === id))
  const reviewerIds = (named.length > 0 ? named : earlier).map(({ id }) => id)
  return [
    ...(reviewerIds.length > 0 ? [{ type: 'requestReview', reviewerIds, note } as const] : []),
    ...(plan.reviewing.signOffDue?.returned ? [{ type: 'askForSignOffAgain' } as const] : []),
  ]
}

/** What tells a reviewer's answer from the request to them, since both are items of one kind. */
export const ASKED_FOR_CHANGES = 'asked for changes'

export function reviewItems(plan: Plan, { policy }: InboxRules): InboxItem[] {
  const { requests, signOffDue } = plan.reviewing
  const inboxItems = [
    ...requests.map(({ id, reviewer, by }): InboxItem => ({
      kind: 'review',
      id,
      on: [reviewer.id],
      by,
      summary: 'asked for a review',
    })),
    ...unansweredReviews(plan)
      .filter(({ by, askedById }) => by.id !== askedById)
      .map(({ id, askedById, by }): InboxItem => ({
        kind: 'review',
        id,
        on: [askedById],
        by,
        summary: ASKED_FOR_CHANGES,
      })),
  ]
  if (!signOffDue || signOffDue.returned || !awaitsSignOff(plan, policy)) return inboxItems
  const { createdBy } = plan
  const on = signOffDue.awaited?.map(({ id }) => id) ?? { anyMemberBut: [createdBy.id] }
  return [{ kind: 'sign-off', id: signOffDue.id, on, by: createdBy, summary: 'needs a sign-off' }, ...inboxItems]
}
