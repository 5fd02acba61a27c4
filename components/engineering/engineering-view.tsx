import { CircleCheck, RefreshCw, Wrench } from 'lucide-react'
import { useRouter } from 'next/navigation'
import { useQueryState } from 'nuqs'
import type { ReactNode } from 'react'
import { EngineeringPitch } from '@/components/interview/engineering-pitch'
import { ModelButton } from '@/components/llm/model-button'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import { Button, ButtonLink } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Skeleton } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { Segmented } from '@/components/ui/segmented'
import type { Advice, ProposedDecision } from '@/lib/engine/engineering/engineering'
import { isAdviceBehind } from '@/lib/engine/engineering/start'
import { DecisionCard } from './decision-card'
import { DiagnosisDocument, RecommendationDocument } from './documents'
import { HandOffEditor } from './hand-off-editor'

const PAGES = [
  { value: 'proposal', label: 'Proposal', about: '' },
  { value: 'diagnosis', label: 'Diagnosis', about: 'What your answers tell, and what is still missing.' },
  { value: 'recommendation', label: 'Recommendation', about: 'Each choice beside its alternatives.' },
  { value: 'hand-off', label: 'Hand-off', about: 'What the interview passed on about you and your wishes.' },
] as const
type Page = (typeof PAGES)[number]['value']

function Document({
  page,
  advice,
  decisions,
}: {
  page: Page
  advice: Advice
  decisions: ProposedDecision[]
}): ReactNode {
  if (page === 'diagnosis') return <DiagnosisDocument diagnosis={advice.diagnosis} decisions={decisions} />
  if ((page === 'proposal' ? decisions : advice.recommendations).length === 0) {
    return (
      <EmptyState icon={CircleCheck} title="Nothing to decide">
        Your answers leave no technical choice open. The Diagnosis lists anything else that is missing.
      </EmptyState>
    )
  }
  if (page === 'recommendation') return <RecommendationDocument recommendations={advice.recommendations} />
  return (
    <div className="space-y-3">
      <p role="status" className="text-muted">
        {decisions.filter(({ verdict }) => verdict).length} of {decisions.length} decided. Any member of this workspace
        can approve, edit or reject these, so you can leave any that you are unsure of to a teammate. Only approved ones
        enter the Scope and the Design.
      </p>
      <div className="divide-y rounded-lg border">
        {decisions.map((decision) => (
          <DecisionCard key={decision.number} decision={decision} />
        ))}
      </div>
    </div>
  )
}

export function EngineeringView(): ReactNode {
  const { plan, repository, canEdit, send } = usePlan()
  const router = useRouter()
  const linkTo = useViewLink()
  const [asked, showPage] = useQueryState('page')
  const { value: page, about } = PAGES.find(({ value }) => value === asked) ?? PAGES[0]
  if (!plan.engineering) {
    return (
      <EmptyState
        icon={Wrench}
        title="Engineering mode has not been used"
        action={<ButtonLink href={linkTo('interview')}>Open the interview</ButtonLink>}
      >
        <EngineeringPitch /> Switch to it from the interview.
      </EmptyState>
    )
  }
  const { handOff, jobId, failure, advice, decisions } = plan.engineering

  async function resume(): Promise<void> {
    if (!(await send({ type: 'resumeInterview' }))) router.push(linkTo('interview'))
  }

  return (
    <section aria-label="Engineering mode" className="mx-auto max-w-3xl space-y-6">
      <div className="space-y-3">
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
          <h2 className="text-lg font-semibold">Engineering mode</h2>
          <p
            className="mr-auto text-xs text-muted"
            title={advice ? `Read at commit ${advice.commit.slice(0, 7)}` : undefined}
          >
            {advice && `Based on your answers and the code in ${repository.name}`}
          </p>
          <ModelButton purpose="recommendations" />
          {canEdit && (
            <Button
              size="sm"
              variant="ghost"
              icon={RefreshCw}
              busy={jobId !== null}
              onClick={() => void send({ type: 'recommendAgain' })}
            >
              Recommend again
            </Button>
          )}
        </div>
        <div className="flex flex-wrap items-center justify-between gap-2">
          <Segmented label="Show" value={page} options={PAGES} onChange={(value) => void showPage(value)} />
          {canEdit && plan.interview?.switched && (
            <Button size="sm" onClick={() => void resume()}>
              Go on with the interview
            </Button>
          )}
        </div>
        {about && <p className="text-muted">{about}</p>}
      </div>
      {failure && (
        <Notice tone="bad" title="The recommendations could not be made">
          {failure}
        </Notice>
      )}
      {advice && jobId === null && isAdviceBehind(plan) && (
        <Notice tone="accent">
          The answers or the hand-off have changed. Recommend again to take that in; what you have decided or edited
          stays.
        </Notice>
      )}
      {page === 'hand-off' && <HandOffEditor handOff={handOff} />}
      {page !== 'hand-off' && advice && <Document page={page} advice={advice} decisions={decisions} />}
      {page !== 'hand-off' && !advice && !failure && (
        <Skeleton label="Reading your answers and the repository" rows={8} />
      )}
    </section>
  )
}
