import { clsx } from 'clsx'
import { Check, ChevronRight, MessagesSquare } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { ModelButton } from '@/components/llm/model-button'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { EmptyState } from '@/components/ui/empty-state'
import { Notice } from '@/components/ui/notice'
import { useKeptText } from '@/lib/client/use-kept-text'
import {
  interviewStep,
  isUnderWay,
  progressOf,
  sectionsOf,
  type InterviewStep,
} from '@/lib/engine/interview/interview-step'
import { interviewOf, questionsOf, wasAsked } from '@/lib/engine/interview/questions'
import { SECTION_NAMES } from '@/lib/engine/interview/topics'
import { countOf } from '@/lib/text/wording'
import { answerKey } from './answer-form'
import { AnswerList } from './answer-list'
import { CurrentStep } from './current-step'
import { InterviewOutcome } from './interview-outcome'
import { StartSurvey, SURVEY_PITCH } from './start-survey'
import { SwitchByHand } from './switch-by-hand'

function SurveyProgress(): ReactNode {
  const { plan } = usePlan()
  const { confirmed } = interviewOf(plan)
  const { section: current, percent } = progressOf(plan)
  return (
    <div className="top-0 z-10 space-y-1.5 bg-canvas py-2 sm:sticky">
      <div className="flex items-center gap-3 text-xs text-muted">
        <ol aria-label="Sections" className="flex flex-1 flex-wrap gap-x-4">
          {sectionsOf(questionsOf(plan)).map((section) => (
            <li
              key={section}
              aria-current={section === current && percent < 100}
              className={clsx(
                'flex items-center gap-1',
                section === current ? 'font-medium text-ink' : 'max-sm:hidden',
              )}
            >
              {confirmed.includes(section) && (
                <Check role="img" aria-label="Confirmed" className="size-3 text-accent" />
              )}
              {SECTION_NAMES[section]}
            </li>
          ))}
        </ol>
        <span className="tabular-nums">{percent}%</span>
      </div>
      <div role="progressbar" aria-label="Interview" aria-valuenow={percent} className="h-1 rounded-full bg-hover">
        <div className="h-full rounded-full bg-accent transition-[width]" style={{ width: `${percent}%` }} />
      </div>
    </div>
  )
}

/** Each answer makes the conversation longer. The next question's buttons should be in sight, and the question must. */
function bringIntoView(card: HTMLElement | null): void {
  card?.scrollIntoView({ block: 'nearest' })
  card?.querySelector('[data-start]')?.scrollIntoView({ block: 'nearest' })
}

function askedNow(now: InterviewStep): string | null {
  if (now.step === 'offer') return now.detection.questionId
  return 'asked' in now ? now.asked.questionId : null
}

/** The interview's step, except that a question stays for as long as someone is answering it here, whatever teammates do. */
function useStepOnScreen(): InterviewStep {
  const { plan, unsaved } = usePlan()
  const now = interviewStep(plan)
  const [held, setHeld] = useState<InterviewStep | null>(null)
  const [typed] = useKeptText(answerKey(plan, askedNow(held ?? now) ?? ''))
  const isAnswering = 'asked' in (held ?? now) && typed !== '' && unsaved.commands.length === 0
  if (isAnswering !== (held !== null)) setHeld(isAnswering ? now : null)
  return held ?? now
}

function Conversation({ now }: { now: InterviewStep }): ReactNode {
  const { plan, canEdit } = usePlan()
  const interview = interviewOf(plan)
  const { section: current } = progressOf(plan)
  const past = questionsOf(plan).filter(
    ({ questionId }) => wasAsked(interview, questionId) && questionId !== askedNow(now),
  )
  const sections = sectionsOf(past).toSorted((a, b) => Number(a === current) - Number(b === current))
  return sections.map((section) => {
    const own = past.filter((each) => each.section === section)
    return (
      <details
        key={section}
        open={section === current && !interview.confirmed.includes(section)}
        className="group/section"
      >
        <summary className="flex min-h-8 list-none items-center gap-1.5 rounded-md font-medium">
          <ChevronRight aria-hidden className="size-3.5 text-muted group-open/section:rotate-90" />
          {SECTION_NAMES[section]}
          <span className="text-xs font-normal text-muted">{countOf(own.length, 'question')}</span>
        </summary>
        <div className="pl-5">
          <AnswerList questions={own} editable={canEdit} />
        </div>
      </details>
    )
  })
}

function WaysOut({ now }: { now: InterviewStep }): ReactNode {
  const { send } = usePlan()
  if (now.step === 'offer') return null
  return (
    <div className="flex flex-wrap items-center gap-1">
      <p className="mr-auto text-xs text-muted">
        Each answer is saved as you send it. Anyone on the team can carry on later.
      </p>
      <StartSurvey />
      <Button size="sm" variant="ghost" onClick={() => void send({ type: 'stopInterview' })}>
        End early
      </Button>
    </div>
  )
}

export function InterviewView(): ReactNode {
  const { plan, canEdit } = usePlan()
  const { kind, switched } = interviewOf(plan)
  const now = useStepOnScreen()
  if (questionsOf(plan).length === 0 && !switched) {
    return (
      <>
        <EmptyState
          icon={MessagesSquare}
          title="Nothing to ask"
          action={
            <>
              <StartSurvey variant="secondary" />
              <ModelButton purpose="questions" />
            </>
          }
        >
          {plan.phase === 'discover' ? SURVEY_PITCH : 'This plan was made without an interview.'}
        </EmptyState>
        <SwitchByHand />
      </>
    )
  }
  return (
    <article aria-label="Interview" className="space-y-3">
      <h2 className="sr-only">Interview</h2>
      {kind === 'survey' && <SurveyProgress />}
      <div className="empty:hidden">
        <Conversation now={now} />
      </div>
      {!isUnderWay(now) && <InterviewOutcome />}
      {isUnderWay(now) && !canEdit && (
        <Notice>The interview is under way. Members can answer while the plan is open.</Notice>
      )}
      {isUnderWay(now) && canEdit && (
        <div key={`${now.step} ${askedNow(now) ?? ''}`} ref={bringIntoView} className="scroll-mb-4 space-y-3">
          <div data-start className="mb-0 scroll-mt-2 sm:scroll-mt-16" />
          <section aria-label="Current question" className="rounded-lg border bg-raised p-4 sm:p-5">
            <CurrentStep now={now} autoFocus />
          </section>
          <WaysOut now={now} />
          {now.step !== 'returned' && <SwitchByHand />}
        </div>
      )}
      <ModelButton purpose="questions" />
    </article>
  )
}
