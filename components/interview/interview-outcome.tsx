import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useViewLink } from '@/components/plan/use-view-link'
import { Button, ButtonLink } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/text/wording'
import { interviewStep } from '@/lib/engine/interview/interview-step'
import { interviewOf, openPoints } from '@/lib/engine/interview/questions'
import { lackingTopics } from '@/lib/engine/interview/scope-lacks'
import { SwitchByHand } from './switch-by-hand'
import { useSendAndOpen } from './use-send-and-open'

/** Where things stand once nothing is being asked. */
export function InterviewOutcome({ besideScope = false }: { besideScope?: boolean }): ReactNode {
  const { plan, canEdit } = usePlan()
  const linkTo = useViewLink()
  const sendAndOpen = useSendAndOpen()
  const { step } = interviewStep(plan)
  const resume = canEdit && step !== 'done' && (
    <Button size="sm" onClick={() => void sendAndOpen({ type: 'resumeInterview' }, 'interview')}>
      Go on with the interview
    </Button>
  )
  if (step === 'switched') {
    const ways = (
      <>
        <ButtonLink size="sm" variant="primary" href={linkTo('engineering')}>
          Open engineering mode
        </ButtonLink>
        {resume}
      </>
    )
    return (
      <Notice title="Engineering mode has taken over" actions={ways}>
        The interview waits where it stopped.
      </Notice>
    )
  }

  const open = openPoints(interviewOf(plan))
  const lacking = lackingTopics(plan)
  const isEmpty = lacking.includes('problem') && lacking.includes('behavior')
  if (besideScope && open === 0 && !isEmpty) return null
  const actions = (!besideScope || resume) && (
    <>
      {!besideScope && (
        <ButtonLink size="sm" variant="primary" href={linkTo('scope')}>
          Read the Scope
        </ButtonLink>
      )}
      {resume}
    </>
  )
  if (isEmpty) {
    return (
      <div className="space-y-3">
        <Notice tone="warn" title="There is not enough to plan from yet" actions={actions}>
          Come back with what goes wrong today, and what someone should be able to see or do afterwards. The plan waits
          here.
        </Notice>
        <SwitchByHand />
      </div>
    )
  }
  return (
    <div className="space-y-3">
      <Notice
        tone={step === 'done' && open === 0 ? 'good' : 'neutral'}
        title={step === 'done' ? 'The interview is finished' : 'The interview was ended early'}
        actions={actions}
      >
        The answers are in the Scope.
        {open > 0 && ` ${countOf(open, 'question is', 'questions are')} still open.`}
      </Notice>
      <SwitchByHand />
    </div>
  )
}
