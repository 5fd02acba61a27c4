import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { Note } from './review-list'
import { useReviews, type ShownReview } from './use-reviews'

function ChangesNotice({ review: { by, note, isOutdated } }: { review: ShownReview }): ReactNode {
  const { me, canEdit, send } = usePlan()
  // The first edit outdates the review, and its note is still needed for the rest.
  const [wasOutdated] = useState(isOutdated)
  if (wasOutdated && isOutdated) return null
  return (
    <Notice
      tone="warn"
      title={`${by.name} asked for changes`}
      actions={
        canEdit &&
        by.id !== me.id && (
          <Button size="sm" onClick={() => void send({ type: 'requestReview', reviewerIds: [by.id] })}>
            Ask {by.name} again
          </Button>
        )
      }
    >
      <Note>{note}</Note>
    </Notice>
  )
}

/** What reviewers want changed, above the text in which to change it. */
export function ChangesNotices(): ReactNode {
  const { status, reviewing } = usePlan().plan
  const reviews = useReviews()
  if (status !== 'open') return null
  return reviews
    .filter(
      ({ verdict, by }) => verdict === 'changes' && !reviewing.requests.some(({ reviewer }) => reviewer.id === by.id),
    )
    .map((review) => <ChangesNotice key={review.id} review={review} />)
}
