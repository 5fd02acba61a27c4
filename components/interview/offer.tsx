import { useId, useState, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { Input } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import type { Detection } from '@/lib/engine/interview/interview'
import { questionsOf } from '@/lib/engine/interview/questions'
import { OFFER_OPTIONS, offerChoiceOf, type OfferChoice } from '@/lib/engine/interview/replies'
import { SECTION_NAMES } from '@/lib/engine/interview/topics'
import { labelOf } from '@/lib/engine/interview/write-scope'
import { isBlank } from '@/lib/engine/limits'
import { EngineeringPitch } from './engineering-pitch'
import { useSendAndOpen } from './use-send-and-open'

const EFFECTS: Record<OfferChoice, string> = {
  switch: 'You can come back to the questions afterwards.',
  continue: 'This is noted as open, and the next question follows.',
  skip: 'It comes back at the end of this section.',
}

export function Offer({ detection, autoFocus }: { detection: Detection; autoFocus: boolean }): ReactNode {
  const { plan, send, unsaved } = usePlan()
  const sendAndOpen = useSendAndOpen()
  const id = useId()
  const [typed, setTyped] = useState('')
  const { questionId, question, response, section } = detection
  const asked = questionsOf(plan).find((each) => each.questionId === questionId)
  const unclearReply = plan.interview?.offer?.unclearReply
  const busy = unsaved.commands.some(({ type }) => type === 'replyToOffer')

  function reply(text: string): void {
    if (busy || isBlank(text)) return
    const command = { type: 'replyToOffer', questionId, reply: text } as const
    setTyped('')
    void (offerChoiceOf(text) === 'switch' ? sendAndOpen(command, 'engineering') : send(command))
  }

  return (
    <div className="space-y-4">
      <div className="space-y-1 border-l-2 pl-3 wrap-anywhere">
        <p className="text-muted">{question}</p>
        <p className="line-clamp-4 whitespace-pre-line">{response}</p>
      </div>
      <div id={id} className="space-y-1">
        <h3 className="text-base font-medium wrap-anywhere">
          Not sure about “{asked ? labelOf(asked) : SECTION_NAMES[section]}”? That is fine.
        </h3>
        <p>
          <EngineeringPitch />
        </p>
      </div>
      <ol aria-label="Options" className="space-y-1.5">
        {OFFER_OPTIONS.map(({ choice, label }, index) => (
          <li key={choice}>
            <button
              type="button"
              disabled={busy}
              className="flex w-full items-baseline gap-3 rounded-md border border-line-strong px-3 py-2 text-left hover:bg-hover disabled:opacity-50"
              onClick={() => reply(label)}
            >
              <span className="font-mono text-xs text-muted">{index + 1}</span>
              <span className="flex flex-1 flex-wrap items-baseline justify-between gap-x-4">
                <span className="font-medium">{label}</span>
                <span className="text-xs text-muted">{EFFECTS[choice]}</span>
              </span>
            </button>
          </li>
        ))}
      </ol>
      <Form className="space-y-1.5" onSubmit={() => reply(typed)}>
        <div className="flex gap-2">
          <Input
            aria-label="Your reply"
            aria-describedby={id}
            autoFocus={autoFocus}
            placeholder="Or type 1, 2 or 3"
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit" busy={busy} disabled={isBlank(typed)}>
            Reply
          </Button>
        </div>
        <p role="status" className="text-warn wrap-anywhere empty:hidden">
          {unclearReply && `“${unclearReply}” is not one of the options. Please choose 1, 2 or 3.`}
        </p>
      </Form>
    </div>
  )
}
