import { useMemo } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { ARTIFACT_KINDS } from '@/lib/engine/history/content'
import { ARTIFACT_NAMES, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Review } from '@/lib/engine/reviews/review'
import { changedSince, seenOf } from '@/lib/engine/reviews/seen'
import { signOffsOf } from '@/lib/engine/reviews/signers'
import { listOf } from '@/lib/text/wording'

export interface ShownReview extends Review {
  isOutdated: boolean
  /** Such as "approved", or "approved the Scope" where more has been drafted since. */
  said: string
  /** Such as "the Scope and Design". */
  changed: string
}

function named(kinds: ArtifactKind[]): string {
  return `the ${listOf(kinds.map((kind) => ARTIFACT_NAMES[kind]))}`
}

/** Each person's latest review, newest first, as it stands against the plan on screen. */
export function useReviews(): ShownReview[] {
  const { plan } = usePlan()
  return useMemo(() => {
    const { reviews } = plan.reviewing
    const now = reviews.length > 0 ? seenOf(plan) : {}
    return reviews.toReversed().map((review) => {
      const changed = changedSince(review.seen, now)
      const read = ARTIFACT_KINDS.filter((kind) => review.seen[kind])
      const isSignOff = signOffsOf(plan).some(
        ({ by, revision }) => by.id === review.by.id && revision === review.revision,
      )
      const approved = isSignOff
        ? 'signed off'
        : read.length < Object.keys(now).length
          ? `approved ${named(read)}`
          : 'approved'
      const said = review.verdict === 'approved' ? approved : 'asked for changes'
      return { ...review, isOutdated: changed.length > 0, said, changed: named(changed) }
    })
  }, [plan])
}
