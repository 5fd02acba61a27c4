import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import type { PlanView } from '@/components/plan/views'
import { ButtonLink } from '@/components/ui/button'
import { Link } from '@/components/ui/link'
import { Notice } from '@/components/ui/notice'
import { interviewStep, isUnderWay, progressOf } from '@/lib/engine/interview/interview-step'
import { SECTION_NAMES } from '@/lib/engine/interview/topics'
import { CurrentStep } from './current-step'
import { InterviewOutcome } from './interview-outcome'
import { StartSurvey } from './start-survey'
import { SwitchByHand } from './switch-by-hand'

/** The short interview is asked right above the Scope that it fills. The full one has a screen of its own. */
function AboveScope(): ReactNode {
  const { plan, canEdit } = usePlan()
  const linkTo = useViewLink()
  const [engaged, setEngaged] = useState(false)
  const now = interviewStep(plan)
  if (plan.phase !== 'discover') return null
  if (!isUnderWay(now)) return plan.interview && <InterviewOutcome besideScope />
  if (plan.interview?.kind === 'survey') {
    const { section, percent } = progressOf(plan)
    const open = (
      <ButtonLink size="sm" variant="primary" href={linkTo('interview')}>
        {canEdit ? 'Go on with the interview' : 'Open the interview'}
      </ButtonLink>
    )
    return (
      <Notice tone="accent" title={`The interview is ${percent}% done`} actions={open}>
        It has reached “{SECTION_NAMES[section]}”. The Scope fills in as it goes.
      </Notice>
    )
  }
  if (!canEdit) return null
  return (
    // The focus follows from question to question only once the person has turned to them.
    <section
      aria-label="Current question"
      className="space-y-3 rounded-lg border bg-raised p-4"
      onFocus={() => setEngaged(true)}
      onBlur={({ relatedTarget }) => relatedTarget && setEngaged(false)}
    >
      <p className="text-xs text-muted">Your answer goes into the Scope below.</p>
      <CurrentStep now={now} autoFocus={engaged} />
      {now.step !== 'returned' && <SwitchByHand />}
    </section>
  )
}

/** Leads between the Scope, the interview and engineering mode. */
export function DiscoverHeader({ view }: { view: PlanView }): ReactNode {
  const { plan } = usePlan()
  const linkTo = useViewLink()
  if (view !== 'scope' && view !== 'interview' && view !== 'engineering') return null
  const tabs: [PlanView, string][] = [
    ['scope', 'Scope'],
    ['interview', 'Interview'],
  ]
  if (plan.engineering) tabs.push(['engineering', 'Engineering mode'])
  const hasTabs = plan.interview !== null || view !== 'scope'
  return (
    <>
      <div className="flex flex-wrap items-center gap-2 empty:hidden">
        {hasTabs && (
          <nav aria-label="Scope and interview" className="flex gap-1">
            {tabs.map(([each, name]) => (
              <Link
                key={each}
                href={linkTo(each)}
                aria-current={each === view ? 'page' : undefined}
                className="rounded-md px-2.5 py-1 font-medium text-muted hover:text-ink aria-[current=page]:bg-hover aria-[current=page]:text-ink"
              >
                {name}
              </Link>
            ))}
          </nav>
        )}
        {view === 'scope' && plan.pace === 'full' && <StartSurvey className="ml-auto" />}
      </div>
      {view === 'scope' && <AboveScope />}
    </>
  )
}
