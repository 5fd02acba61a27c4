import { useEffect, useId, useRef, useState, type ComponentProps, type KeyboardEvent, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { useWorkspace } from '@/components/shell/use-workspace'
import { submitOnModifiedEnter, Textarea } from '@/components/ui/field'
import { completeMention } from '@/lib/engine/comments/mentions'
import { useMembers, useMentionWarnings } from './use-members'

const LISTED = 6

/** Dialogs and popovers hear Escape first, unless it is taken on the window. */
function useEscapeFirst(active: boolean, setCaret: (caret: null) => void): void {
  useEffect(() => {
    if (!active) return
    function onKeyDown(event: globalThis.KeyboardEvent): void {
      if (event.key !== 'Escape') return
      event.stopPropagation()
      setCaret(null)
    }
    window.addEventListener('keydown', onKeyDown, true)
    return () => window.removeEventListener('keydown', onKeyDown, true)
  }, [active, setCaret])
}

/** Completes members' names after an `@`. */
export function MentionTextarea({
  value,
  onText,
  ...props
}: Omit<ComponentProps<'textarea'>, 'value'> & { value: string; onText: (text: string) => void }): ReactNode {
  const { me } = useWorkspace()
  const others = useMembers().filter(({ id }) => id !== me.id)
  const listId = useId()
  const field = useRef<HTMLTextAreaElement>(null)
  const [caret, setCaret] = useState<number | null>(null)
  const [active, setActive] = useState(0)
  const completion = caret === null ? null : completeMention(value.slice(0, caret), others)
  const options = completion?.members.slice(0, LISTED) ?? []
  // A name that is still being typed is not wrong yet.
  const warnings = useMentionWarnings(completion ? value.slice(0, completion.from) + value.slice(caret ?? 0) : value)
  useEscapeFirst(options.length > 0, setCaret)

  function pick(index: number): void {
    const member = options[index]
    if (!member || !completion || caret === null) return
    const before = `${value.slice(0, completion.from)}@${member.name} `
    flushSync(() => {
      onText(before + value.slice(caret))
      setCaret(null)
    })
    field.current?.setSelectionRange(before.length, before.length)
  }

  function onKeyDown(event: KeyboardEvent<HTMLTextAreaElement>): void {
    submitOnModifiedEnter(event)
    if (options.length === 0 || event.nativeEvent.isComposing || event.metaKey || event.ctrlKey) return
    if (event.key === 'ArrowDown') setActive((active + 1) % options.length)
    else if (event.key === 'ArrowUp') setActive((active + options.length - 1) % options.length)
    else if (event.key === 'Enter' || event.key === 'Tab') pick(active)
    else return
    event.preventDefault()
  }

  return (
    <div>
      <Textarea
        {...props}
        ref={field}
        value={value}
        aria-autocomplete="list"
        aria-controls={listId}
        aria-activedescendant={options.length > 0 ? `${listId}-${active}` : undefined}
        onChange={({ target }) => {
          onText(target.value)
          setCaret(target.selectionStart)
          setActive(0)
        }}
        onSelect={({ currentTarget }) => {
          if (currentTarget.selectionStart !== caret) setCaret(null)
        }}
        onBlur={() => setCaret(null)}
        onKeyDown={onKeyDown}
      />
      <ul
        id={listId}
        role="listbox"
        aria-label="People to mention"
        hidden={options.length === 0}
        className="mt-1 rounded-lg border bg-raised p-1"
      >
        {options.map(({ id, name, role }, index) => (
          <li
            key={id}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            className="flex cursor-pointer items-baseline justify-between gap-2 rounded px-2 py-1 hover:bg-hover aria-selected:bg-hover"
            onMouseDown={(event) => {
              // Keeps the focus, which would otherwise close the list before the click.
              event.preventDefault()
              pick(index)
            }}
          >
            <span className="truncate">{name}</span> <span className="text-xs text-muted">{role}</span>
          </li>
        ))}
      </ul>
      <div role="status" className="text-xs wrap-anywhere text-warn">
        {warnings.map((warning) => (
          <p key={warning} className="mt-1">
            {warning}
          </p>
        ))}
      </div>
    </div>
  )
}
