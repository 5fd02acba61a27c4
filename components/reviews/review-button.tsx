import { ClipboardCheck, History, UserPlus } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useState, type ReactNode } from 'react'
import { historyLink } from '@/components/history/history-link'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { Badge } from '@/components/ui/badge'
import { Button, ButtonLink } from '@/components/ui/button'
import { Dialog } from '@/components/ui/dialog'
import { Notice } from '@/components/ui/notice'
import { Section } from '@/components/ui/section'
import { Time } from '@/components/ui/time'
import { canApprove, whyCannotSignOff, whySignOff } from '@/lib/engine/reviews/sign-off'
import { signOffsOf } from '@/lib/engine/reviews/signers'
import { listOf } from '@/lib/text/wording'
import { RequestForm } from './request-form'
import { ReviewList } from './review-list'
import { lookOf } from './review-look'
import { SignOffNeeds } from './sign-off-needs'
import { useReviewDrawer } from './use-review-drawer'
import { useReviews } from './use-reviews'
import { VerdictForm } from './verdict-form'

/** Where the plan's sign-off stands, if it has one or will need one. */
function SignOffNotice(): ReactNode {
  const { plan, rules, me } = usePlan()
  const { signOff, signOffDue } = plan.reviewing
  const why = whySignOff(plan, rules.policy)
  if (signOff && !signOff.isVoid) {
    return (
      <Notice
        tone="good"
        title={`Signed off by ${listOf(signOffsOf(plan).map(({ by }) => by.name))}${signOff.selfApproved ? ' (self-approved)' : ''}`}
      >
        <p>
          Given <Time at={signOff.at} />. It lasts until the text changes.
        </p>
      </Notice>
    )
  }
  if (why === null) return null
  const voided = signOff && `${signOff.by.name}’s sign-off no longer applies, because the plan changed afterwards.`
  const later =
    plan.phase === 'complete'
      ? 'This one is past that point, and needs it only if its text changes.'
      : 'It is asked for after the Final check.'
  return (
    <Notice tone={signOffDue ? 'warn' : 'neutral'} title={signOffDue ? 'Waiting for a sign-off' : undefined}>
      {why} {voided} {signOffDue ? whyCannotSignOff(plan, me.id, rules) : later}
    </Notice>
  )
}

function ReviewDrawer({ onClose }: { onClose: () => void }): ReactNode {
  const { plan, workspace, canEdit, me, rules } = usePlan()
  const [isAsking, setAsking] = useState(false)
  const canReview = canEdit && plan.scope !== null
  return (
    <Dialog
      shape="drawer"
      title="Reviews"
      description="A verdict holds until the text that it is about changes."
      onClose={onClose}
    >
      <div className="flex flex-wrap gap-2">
        {canReview && (
          <Button size="sm" icon={UserPlus} aria-expanded={isAsking} onClick={() => setAsking(!isAsking)}>
            Ask for a review
          </Button>
        )}
        <ButtonLink size="sm" icon={History} href={historyLink(workspace, plan.key)}>
          Compare versions
        </ButtonLink>
      </div>
      {canReview && isAsking ? (
        <RequestForm onSent={() => setAsking(false)} />
      ) : (
        <>
          <SignOffNotice />
          <SignOffNeeds />
          <ReviewList />
          {canReview && canApprove(plan, me.id, rules) && (
            <Section title="Your verdict">
              <VerdictForm onGiven={onClose} />
            </Section>
          )}
        </>
      )}
    </Dialog>
  )
}

/** Opens the reviews, and counts the verdicts that still hold. Changes asked for outweigh approvals. */
export function ReviewButton(): ReactNode {
  const { plan, workspace, me } = usePlan()
  const router = useRouter()
  const [isOpen, setOpen] = useReviewDrawer()
  const reviews = useReviews()
  const standing = reviews.filter(({ isOutdated }) => !isOutdated)
  const objections = standing.filter(({ verdict }) => verdict === 'changes')
  const counted = objections.length > 0 ? objections : standing
  const mine = reviews.find(({ by }) => by.id === me.id)
  const compare = (from?: number): void =>
    router.push(historyLink(workspace, plan.key, from === undefined ? undefined : { from }))
  usePaletteCommands(() => [
    { id: 'reviews', label: 'Review this plan, or ask for a review', run: () => setOpen(true) },
    { id: 'history', label: 'Compare versions', hint: 'history, restore', run: () => compare() },
    ...(mine
      ? [{ id: 'since-review', label: 'Changes since I last reviewed', run: () => compare(mine.revision) }]
      : []),
  ])
  return (
    <>
      <Button size="sm" icon={ClipboardCheck} onClick={() => setOpen(true)}>
        <span className="max-sm:sr-only">Reviews</span>
        {counted[0] && (
          <Badge {...lookOf(counted[0])}>
            {counted.length}
            <span className="sr-only">{objections.length > 0 ? 'asking for changes' : 'approving'}</span>
          </Badge>
        )}
        {plan.reviewing.requests.some(({ reviewer }) => reviewer.id === me.id) && (
          <Badge tone="accent">asked of you</Badge>
        )}
      </Button>
      {isOpen && <ReviewDrawer onClose={() => setOpen(false)} />}
    </>
  )
}
