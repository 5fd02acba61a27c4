import { Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { historyLink } from '@/components/history/history-link'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Time } from '@/components/ui/time'
import { capitalised } from '@/lib/text/wording'
import { lookOf } from './review-look'
import { useReviews } from './use-reviews'

export function Note({ children }: { children: string }): ReactNode {
  if (children.trim() === '') return null
  return <blockquote className="border-l-2 pl-3 wrap-anywhere whitespace-pre-wrap">{children}</blockquote>
}

export function ReviewList(): ReactNode {
  const { plan, workspace, me, canEdit, send } = usePlan()
  const reviews = useReviews()
  const { requests } = plan.reviewing
  if (reviews.length + requests.length === 0)
    return <p className="text-muted">Nobody has reviewed this plan, or been asked to.</p>
  return (
    <ul aria-label="Reviews" className="divide-y rounded-lg border">
      {reviews.map((review) => (
        <li key={review.id} className="space-y-1.5 px-3 py-2.5">
          <p className="flex flex-wrap items-center gap-x-2 gap-y-1">
            <span className="font-medium">{review.by.name}</span>
            <Badge {...lookOf(review)}>{review.said}</Badge>
            <span className="ml-auto text-xs text-muted">
              <Time at={review.at} />
            </span>
          </p>
          <Note>{review.note}</Note>
          {review.isOutdated && (
            <p className="text-xs text-muted">
              Out of date. {capitalised(review.changed)} changed afterwards.{' '}
              <Link
                className="text-accent underline"
                href={historyLink(workspace, plan.key, { from: review.revision })}
              >
                {review.by.id === me.id ? 'Since I last reviewed' : 'See what changed'}
              </Link>
            </p>
          )}
        </li>
      ))}
      {requests.map(({ id, reviewer, by, at, note }) => (
        <li key={id} className="space-y-1.5 px-3 py-2">
          <div className="flex min-h-7 flex-wrap items-center gap-x-2">
            <span className="font-medium">{reviewer.name}</span>
            <Badge icon={Clock}>asked by {by.name}</Badge>
            <Time at={at} className="ml-auto text-xs text-muted" />
            {canEdit && (
              <Button
                size="sm"
                variant="ghost"
                className="-mr-2"
                onClick={() => void send({ type: 'withdrawReviewRequest', requestId: id })}
              >
                {reviewer.id === me.id ? 'Decline' : 'Withdraw'}
              </Button>
            )}
          </div>
          <Note>{note}</Note>
        </li>
      ))}
    </ul>
  )
}
