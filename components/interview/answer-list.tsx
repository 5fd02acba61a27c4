import { Pencil } from 'lucide-react'
import { useRef, useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Badge } from '@/components/ui/badge'
import { Button, IconButton } from '@/components/ui/button'
import type { Asked, Deferred } from '@/lib/engine/interview/interview'
import { answerTo, deferralOf, interviewOf } from '@/lib/engine/interview/questions'
import { labelOf } from '@/lib/engine/interview/write-scope'
import { AnswerForm } from './answer-form'
import { HandOver } from './hand-over'
import { Sources } from './sources'

const DEFERRALS: Record<Deferred['state'], string> = {
  skipped: 'Skipped for now',
  handed: 'Waiting for',
  engineering: 'Left to engineering mode',
  'not-applicable': 'Not applicable',
}

function Row({ asked, editable }: { asked: Asked; editable: boolean }): ReactNode {
  const { plan, me } = usePlan()
  const [editing, setEditing] = useState(false)
  const row = useRef<HTMLLIElement>(null)
  const interview = interviewOf(plan)
  const answer = answerTo(interview, asked.questionId)
  const deferred = deferralOf(interview, asked.questionId)

  function close(): void {
    setEditing(false)
    // The form that had the focus is about to go.
    if (row.current?.contains(document.activeElement)) row.current.focus()
  }

  return (
    <li ref={row} tabIndex={-1} className="py-2.5 outline-none">
      {editing && editable ? (
        <AnswerForm asked={asked} autoFocus onAnswered={close}>
          {(!answer || answer.certainty === 'unknown') && <HandOver asked={asked} />}
          <Button variant="ghost" onClick={close}>
            Cancel
          </Button>
        </AnswerForm>
      ) : (
        <div className="flex items-start gap-2">
          <div className="min-w-0 flex-1 space-y-0.5 wrap-anywhere">
            <p className="text-xs text-muted">
              {asked.question}
              {answer && answer.by.id !== me.id && ` — ${answer.by.name}`}
            </p>
            {answer && <p className="max-h-60 overflow-hidden whitespace-pre-line">{answer.text}</p>}
            {answer && <Sources citations={answer.citations} />}
            {answer?.certainty === 'unknown' && <Badge tone="warn">Still open</Badge>}
            {!answer && deferred && (
              <Badge>{[DEFERRALS[deferred.state], deferred.handed?.to.name].join(' ').trim()}</Badge>
            )}
          </div>
          {editable && (
            <IconButton label={`Change “${labelOf(asked)}”`} icon={Pencil} onClick={() => setEditing(true)} />
          )}
        </div>
      )}
    </li>
  )
}

/** Questions that have been answered or put off. Each can be changed in place. */
export function AnswerList({ questions, editable }: { questions: Asked[]; editable: boolean }): ReactNode {
  return (
    <ul className="divide-y empty:hidden">
      {questions.map((asked) => (
        <Row key={asked.questionId} asked={asked} editable={editable} />
      ))}
    </ul>
  )
}
