import { useState, type ReactNode } from 'react'
import { Difference } from '@/components/history/difference'
import { CardLayout, type CardProps } from '@/components/inbox/card-layout'
import { usePlan } from '@/components/plan/plan-context'
import { Button, ButtonLink } from '@/components/ui/button'
import { Markdown } from '@/components/ui/markdown'
import { Segmented } from '@/components/ui/segmented'
import { paths } from '@/lib/client/paths'
import { ARTIFACT_KINDS } from '@/lib/engine/history/content'
import { ARTIFACT_NAMES, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Review } from '@/lib/engine/reviews/review'
import { whySignOff } from '@/lib/engine/reviews/sign-off'
import { artifactMarkdown } from '@/lib/formats/artifact-markdown'
import { inScreenWords } from '@/lib/formats/screen-words'
import { Note, ReviewList } from './review-list'
import { SignOffNeeds } from './sign-off-needs'
import { VerdictForm } from './verdict-form'

/** The plan to read, opening on what is new to someone who has reviewed it before. */
function Reading(): ReactNode {
  const { plan, me } = usePlan()
  const mine = plan.reviewing.reviews.find(({ by }) => by.id === me.id)
  const kinds = ARTIFACT_KINDS.filter((kind) => plan[kind])
  const [shown, setShown] = useState<ArtifactKind | 'changes'>(mine ? 'changes' : (kinds.at(-1) ?? 'scope'))
  const options = [
    ...(mine ? [{ value: 'changes' as const, label: 'Changes' }] : []),
    ...kinds.map((value) => ({ value, label: ARTIFACT_NAMES[value] })),
  ]
  return (
    <>
      {options.length > 1 && <Segmented label="What to read" value={shown} options={options} onChange={setShown} />}
      <div role="group" aria-label="The text to review" tabIndex={0} className="relative max-h-96 overflow-y-auto">
        {shown === 'changes' ? (
          mine && <Difference from={mine.revision} />
        ) : (
          <Markdown isFile text={inScreenWords(artifactMarkdown(plan, shown))} />
        )}
      </div>
    </>
  )
}

function ChangesAsked({ review }: { review: Review }): ReactNode {
  const { plan, workspace, canEdit, send } = usePlan()
  return (
    <CardLayout>
      <Note>{review.note}</Note>
      <div className="flex flex-wrap gap-2">
        <ButtonLink variant="primary" href={paths.plan(workspace, plan.key)}>
          Edit the plan
        </ButtonLink>
        {canEdit && (
          <Button onClick={() => void send({ type: 'requestReview', reviewerIds: [review.by.id] })}>
            Ask {review.by.name} again
          </Button>
        )}
      </div>
    </CardLayout>
  )
}

export function ReviewCard({ id }: CardProps): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const review = plan.reviewing.reviews.find((each) => each.id === id)
  if (review) return <ChangesAsked review={review} />
  const request = plan.reviewing.requests.find((each) => each.id === id)
  if (!request) return null
  return (
    <CardLayout evidence={<Reading />}>
      <Note>{request.note}</Note>
      {canEdit ? (
        <VerdictForm>
          <Button variant="ghost" onClick={() => void send({ type: 'withdrawReviewRequest', requestId: id })}>
            Decline to review
          </Button>
        </VerdictForm>
      ) : (
        <p className="text-muted">A viewer cannot give a verdict.</p>
      )}
    </CardLayout>
  )
}

export function SignOffCard({ id }: CardProps): ReactNode {
  const { plan, rules } = usePlan()
  const { signOffDue, reviews } = plan.reviewing
  if (signOffDue?.id !== id) return null
  return (
    <CardLayout evidence={<Reading />}>
      <p className="text-muted">{whySignOff(plan, rules.policy)}</p>
      <SignOffNeeds />
      {reviews.length > 0 && <ReviewList />}
      <VerdictForm />
    </CardLayout>
  )
}
