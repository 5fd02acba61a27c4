import { useId, useState, type KeyboardEvent, type ReactNode } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { Form } from '@/components/ui/form'
import { useKeptText } from '@/lib/client/use-kept-text'
import type { Asked } from '@/lib/engine/interview/interview'
import { WORDING } from '@/lib/engine/interview/question-wording'
import { answerTo, interviewOf } from '@/lib/engine/interview/questions'
import { suggestionFor, type Suggestion } from '@/lib/engine/interview/suggestion'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { problemLength } from '@/lib/engine/plan/verify'
import { Sources } from './sources'

const ORIGINS: Record<Suggestion['from'], string> = {
  repository: 'Filled in from the repository. Confirm it, or correct it.',
  request: 'Taken from your request. Confirm it, or correct it.',
  'short-form': 'Your request is kept whole. Here is a short form of it: confirm it, or put it in your own words.',
}

export function answerKey(plan: Plan, questionId: string): string {
  return `answer:${plan.id}:${questionId}`
}

/** A question with its example and a box to answer in. `children` are further buttons. */
export function AnswerForm({
  asked,
  autoFocus,
  onAnswered,
  children,
}: {
  asked: Asked
  autoFocus: boolean
  onAnswered?: () => void
  children?: ReactNode
}): ReactNode {
  const { plan, send } = usePlan()
  const id = useId()
  const hydrated = useHydrated()
  const { questionId, topic, question } = asked
  const { example, list, quick = [] } = WORDING[topic]
  const present = answerTo(interviewOf(plan), questionId)?.text ?? null
  const [seen, setSeen] = useState(present)
  const suggestion = seen === null ? suggestionFor(plan, topic) : null
  const keptAs = answerKey(plan, questionId)
  const [kept, setKept] = useKeptText(keptAs)
  const [touched, setTouched] = useState(false)
  const text = touched || kept !== '' ? kept : (seen ?? suggestion?.text ?? '')
  const isTooLong = topic === 'problem' && problemLength(text) > LIMITS.problemCharacters

  async function answer(given: string): Promise<void> {
    if (isBlank(given)) return
    const refusal = await send({ type: 'answerQuestion', questionId, text: given, replaces: seen }, { keptAs })
    if (!refusal) onAnswered?.()
  }

  function dropMine(): void {
    setKept('')
    setTouched(false)
    setSeen(present)
    onAnswered?.()
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    if (list || event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) {
      submitOnModifiedEnter(event)
      return
    }
    event.preventDefault()
    if (!event.repeat) void answer(text)
  }

  return (
    <Form className="space-y-3 bg-inherit" onSubmit={() => answer(text)}>
      {/* On a small screen the keyboard or a long answer would push the question out of sight. */}
      <h3 id={id} className="top-0 z-10 mb-1 bg-inherit text-base font-medium wrap-anywhere max-sm:sticky">
        {question}
      </h3>
      <p id={`${id}-example`} className="text-muted">
        For example: {example.replaceAll('\n', ' · ')}
      </p>
      {suggestion && (
        <p className="text-xs text-muted">
          {ORIGINS[suggestion.from]} <Sources citations={suggestion.citations} />
        </p>
      )}
      {present !== null && present !== seen && present !== text.trim() && (
        <p role="status" className="wrap-anywhere">
          The answer is now “{present}”.{' '}
          <button type="button" className="text-accent underline" onClick={() => setSeen(present)}>
            Go on with mine
          </button>{' '}
          or{' '}
          <button type="button" className="text-accent underline" onClick={dropMine}>
            keep that one
          </button>
        </p>
      )}
      <Textarea
        aria-label="Your answer"
        aria-describedby={`${id} ${id}-example`}
        autoFocus={autoFocus}
        readOnly={!hydrated}
        className="py-2! text-base!"
        placeholder={list ? 'One on each line' : 'In your own words. “I don’t know” is a fine answer too.'}
        value={text}
        onChange={({ target }) => {
          setTouched(true)
          setKept(target.value)
        }}
        onKeyDown={onKeyDown}
        // Typing replaces a suggestion, and adds to the end of anything else.
        onFocus={({ target }) =>
          touched || target.setSelectionRange(text === suggestion?.text ? 0 : text.length, text.length)
        }
      />
      {isTooLong && (
        <p className="text-xs text-warn">
          The Scope’s problem holds {LIMITS.problemCharacters} characters. The rest goes to its additional context.
        </p>
      )}
      <div className="flex flex-wrap items-center gap-2">
        <Button type="submit" variant="primary" disabled={!hydrated || isBlank(text)}>
          {text === suggestion?.text ? 'Confirm' : 'Save answer'}
        </Button>
        {text === '' &&
          quick.map((each) => (
            <Button key={each} onClick={() => void answer(each)}>
              {each}
            </Button>
          ))}
        {children}
        <span className="ml-auto text-xs text-muted max-sm:hidden">
          {kept !== '' && 'Not sent yet. '}
          {list ? 'Ctrl or ⌘ + Enter saves' : 'Enter saves'}
        </span>
      </div>
    </Form>
  )
}
