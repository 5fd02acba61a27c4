import { clsx } from 'clsx'
import { diffChars } from 'diff'
import { useLayoutEffect, useRef, type ComponentProps, type ReactNode, type SyntheticEvent } from 'react'
import { useHydrated } from '@/components/accounts/use-hydrated'

const MOST_EDITS = 500

function moved(offset: number, before: string, after: string): number {
  let [from, to] = [0, 0]
  for (const { value, added, removed } of diffChars(before, after, { maxEditLength: MOST_EDITS }) ?? []) {
    if (!added && from + value.length >= offset) return removed ? to : to + offset - from
    if (!added) from += value.length
    if (!removed) to += value.length
  }
  return Math.min(offset, after.length)
}

/**
 * Keeps the caret between the same letters when a teammate's change arrives in the text, where the browser would throw it
 * to the end. Call the answer whenever the text or its selection changes.
 */
function useSteadyCaret(text: string): (event: SyntheticEvent<HTMLTextAreaElement>) => void {
  const last = useRef<{ field: HTMLTextAreaElement; text: string; range: [number, number] } | null>(null)
  useLayoutEffect(() => {
    const seen = last.current
    if (!seen || seen.text === text || seen.field !== document.activeElement) return
    const [start = 0, end = 0] = seen.range.map((offset) => moved(offset, seen.text, text))
    seen.field.setSelectionRange(start, end)
    last.current = { field: seen.field, text, range: [start, end] }
  }, [text])
  return ({ currentTarget: field }) => {
    last.current = { field, text: field.value, range: [field.selectionStart, field.selectionEnd] }
  }
}

/** Whether what is pasted now takes the place of all that the field holds. */
export function isReplacedWhole({
  value,
  selectionStart,
  selectionEnd,
}: HTMLInputElement | HTMLTextAreaElement): boolean {
  return value.trim() === '' || (selectionStart === 0 && selectionEnd === value.length)
}

export const INLINE_CONTROL =
  'min-w-0 rounded-md border border-transparent bg-transparent px-2 py-1 placeholder:text-muted focus-visible:bg-raised focus-visible:-outline-offset-1 aria-invalid:border-bad'

const CODE_SPAN = /`([^`\n]+)`/

/**
 * Lies over a field until it has the focus, and marks its code spans. The backticks keep their room, unseen, so that
 * every letter is where the field has it: nothing moves, and a click puts the caret where it was aimed.
 */
function CodeMarks({ text, className }: { text: string; className?: string }): ReactNode {
  return (
    <div
      aria-hidden
      className={clsx(
        INLINE_CONTROL,
        'pointer-events-none absolute inset-0 w-full overflow-hidden wrap-break-word whitespace-pre-wrap peer-focus:hidden',
        className,
      )}
    >
      {text.split(CODE_SPAN).map((part, index) =>
        index % 2 === 0 ? (
          part
        ) : (
          <span key={index} className="rounded bg-hover">
            <span className="invisible">`</span>
            {part}
            <span className="invisible">`</span>
          </span>
        ),
      )}
    </div>
  )
}

/** Text that reads as part of the document and is edited where it stands. With `onEnter` it holds one line. */
export function InlineText({
  label,
  onChange,
  onEnter,
  className,
  ...props
}: Omit<ComponentProps<'textarea'>, 'onChange'> & {
  label: string
  onChange: (text: string) => void
  onEnter?: () => void
}): ReactNode {
  const isHydrated = useHydrated()
  const text = String(props.value)
  const noteCaret = useSteadyCaret(text)
  const hasCode = CODE_SPAN.test(text)
  return (
    <div className="relative w-full min-w-0">
      <textarea
        aria-label={label}
        // Only for browsers that cannot size a field by its content.
        rows={text.split('\n').reduce((rows, line) => rows + 1 + Math.floor(line.length / 80), 0)}
        className={clsx(
          INLINE_CONTROL,
          'peer block field-sizing-content w-full resize-none',
          hasCode && 'not-focus:[-webkit-text-fill-color:transparent]',
          !props.readOnly && 'hover:border-line-strong',
          className,
        )}
        onSelect={noteCaret}
        onChange={(event) => {
          noteCaret(event)
          const { value } = event.target
          onChange(onEnter ? value.replace(/\s*\n\s*/g, ' ') : value)
        }}
        onKeyDown={(event) => {
          if (!onEnter || event.key !== 'Enter' || event.nativeEvent.isComposing) return
          event.preventDefault()
          if (!props.readOnly) onEnter()
        }}
        {...props}
        // What is typed before scripts run would be lost.
        readOnly={props.readOnly === true || !isHydrated}
      />
      {hasCode && <CodeMarks text={text} className={className} />}
    </div>
  )
}
