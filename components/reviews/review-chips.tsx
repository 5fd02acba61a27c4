import { Clock } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { lookOf } from './review-look'
import { useReviewDrawer } from './use-review-drawer'
import { useReviews } from './use-reviews'

/** Who has said what, and who is still to. Each opens the reviews in full. */
export function ReviewChips(): ReactNode {
  const { requests } = usePlan().plan.reviewing
  const [, setOpen] = useReviewDrawer()
  const chips = [
    ...useReviews().map((review) => ({
      id: review.id,
      text: `${review.by.name} ${review.said}${review.isOutdated ? ' (out of date)' : ''}`,
      look: lookOf(review),
    })),
    ...requests.map(({ id, reviewer }) => ({ id, text: `Waiting for ${reviewer.name}`, look: { icon: Clock } })),
  ]
  if (chips.length === 0) return null
  return (
    <ul aria-label="Verdicts" className="flex flex-wrap gap-x-1.5 pl-6">
      {chips.map(({ id, text, look }) => (
        <li key={id} className="max-w-full">
          <button
            type="button"
            className="flex h-6 max-w-full items-center overflow-hidden rounded"
            onClick={() => setOpen(true)}
          >
            <Badge {...look}>{text}</Badge>
          </button>
        </li>
      ))}
    </ul>
  )
}
