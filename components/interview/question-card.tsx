import type { ReactNode } from 'react'
import { CardLayout, type CardProps } from '@/components/inbox/card-layout'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { deferralOf, interviewOf, knownText, questionsOf } from '@/lib/engine/interview/questions'
import { AnswerForm } from './answer-form'
import { AnswerList } from './answer-list'
import { HandOver } from './hand-over'

const ANSWERS_SHOWN = 4

/** A question that was handed to the reader, beside the problem and the answers that led up to it. */
export function QuestionCard({ id }: CardProps): ReactNode {
  const { plan, send } = usePlan()
  const interview = interviewOf(plan)
  const asked = deferralOf(interview, id)
  if (!asked?.handed) return null
  const questions = questionsOf(plan)
  const earlier = questions
    .slice(
      0,
      questions.findIndex(({ questionId }) => questionId === id),
    )
    .filter(({ questionId }) => questionId !== 'problem' && knownText(interview, questionId) !== null)
  const evidence = (
    <>
      <p className="wrap-anywhere">{plan.scope?.problem ?? plan.title}</p>
      <AnswerList questions={earlier.slice(-ANSWERS_SHOWN)} editable={false} />
    </>
  )
  return (
    <CardLayout evidence={evidence}>
      <p className="border-l-2 pl-3 whitespace-pre-line wrap-anywhere empty:hidden">{asked.handed.note}</p>
      <AnswerForm asked={asked} autoFocus={false}>
        <HandOver asked={asked} />
        <Button variant="ghost" onClick={() => void send({ type: 'deferQuestion', questionId: id, as: 'skipped' })}>
          Hand it back
        </Button>
      </AnswerForm>
    </CardLayout>
  )
}
