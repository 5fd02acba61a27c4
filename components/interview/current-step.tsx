import { useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import type { Asked } from '@/lib/engine/interview/interview'
import type { InterviewStep } from '@/lib/engine/interview/interview-step'
import { answerTo, interviewOf } from '@/lib/engine/interview/questions'
import { SECTION_NAMES, type SectionId } from '@/lib/engine/interview/topics'
import { AnswerForm } from './answer-form'
import { EngineeringPitch } from './engineering-pitch'
import { HandOver } from './hand-over'
import { Offer } from './offer'

function Returned({ asked, autoFocus }: { asked: Asked; autoFocus: boolean }): ReactNode {
  const { plan, me, send } = usePlan()
  const [answering, setAnswering] = useState(false)
  const { questionId, question } = asked
  const answer = answerTo(interviewOf(plan), questionId)
  if (answering) {
    return (
      <AnswerForm asked={asked} autoFocus>
        <HandOver asked={asked} />
        <Button variant="ghost" onClick={() => setAnswering(false)}>
          Back
        </Button>
      </AnswerForm>
    )
  }
  return (
    <div className="space-y-3">
      <div className="space-y-1">
        <p className="text-muted">This one was put off earlier.</p>
        <h3 className="text-base font-medium wrap-anywhere">{question}</h3>
        {answer && (
          <p className="line-clamp-4 border-l-2 pl-3 wrap-anywhere whitespace-pre-line">
            {answer.by.id === me.id ? 'You' : answer.by.name} said: {answer.text}
          </p>
        )}
      </div>
      <p className="text-xs text-muted">
        <EngineeringPitch />
      </p>
      <div className="flex flex-wrap gap-2">
        <Button variant="primary" autoFocus={autoFocus} onClick={() => setAnswering(true)}>
          Answer now
        </Button>
        <Button onClick={() => void send({ type: 'deferQuestion', questionId, as: 'engineering' })}>
          Leave it to engineering mode
        </Button>
        <Button onClick={() => void send({ type: 'deferQuestion', questionId, as: 'not-applicable' })}>
          Not applicable
        </Button>
      </div>
    </div>
  )
}

function Summary({ section, autoFocus }: { section: SectionId; autoFocus: boolean }): ReactNode {
  const { send } = usePlan()
  if (section === 'scope') return null
  return (
    <div className="flex flex-wrap items-center gap-3">
      <div className="min-w-56 flex-1 space-y-1">
        <h3 className="text-base font-medium">That is “{SECTION_NAMES[section]}”. Is it right?</h3>
        <p className="text-muted">Read over the answers above, and change any that are off.</p>
      </div>
      <Button variant="primary" autoFocus={autoFocus} onClick={() => void send({ type: 'confirmSection', section })}>
        Looks right
      </Button>
    </div>
  )
}

/** What the interview asks right now. Nothing once it is no longer under way. */
export function CurrentStep({ now, autoFocus }: { now: InterviewStep; autoFocus: boolean }): ReactNode {
  const { send } = usePlan()
  switch (now.step) {
    case 'offer':
      return <Offer detection={now.detection} autoFocus={autoFocus} />
    case 'returned':
      return <Returned key={now.asked.questionId} asked={now.asked} autoFocus={autoFocus} />
    case 'summary':
      return <Summary key={now.section} section={now.section} autoFocus={autoFocus} />
    case 'question':
      return (
        <AnswerForm key={now.asked.questionId} asked={now.asked} autoFocus={autoFocus}>
          <Button
            variant="ghost"
            onClick={() => void send({ type: 'deferQuestion', questionId: now.asked.questionId, as: 'skipped' })}
          >
            Skip for now
          </Button>
          <HandOver asked={now.asked} />
        </AnswerForm>
      )
    default:
      return null
  }
}
