import { keepPreviousData } from '@tanstack/react-query'
import { clsx } from 'clsx'
import { useId, useRef, useState, type ClipboardEventHandler, type KeyboardEvent, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { useRead } from '@/lib/client/use-read'
import { targetOf } from '@/lib/engine/target/target'
import { INLINE_CONTROL } from './inline-text'
import { completionsOf } from './use-paths'

const LONGEST_COMPLETED = 200

/** A path, completed from the repository's real ones. */
export function PathInput({
  label,
  value,
  onChange,
  onDone,
  onEnter,
  onPaste,
}: {
  label: string
  value: string
  onChange: (path: string) => void
  /** A path was picked, or was typed and left. */
  onDone: (path: string) => void
  /** For Enter while no completion is marked. */
  onEnter: () => void
  onPaste: ClipboardEventHandler<HTMLInputElement>
}): ReactNode {
  const { plan, repositoryId, canEdit } = usePlan()
  const listId = useId()
  const [typing, setTyping] = useState(false)
  const [active, setActive] = useState(-1)
  const isChanged = useRef(false)
  const wanted = typing && value.length > 1 && value.length <= LONGEST_COMPLETED
  const { data = [] } = useRead(
    'paths',
    { repositoryId, typed: value, ...targetOf(plan) },
    { enabled: wanted, placeholderData: keepPreviousData },
  )
  const options = wanted && !data.includes(value) ? completionsOf(value, data).filter((path) => path !== value) : []

  function type(path: string): void {
    isChanged.current = true
    onChange(path)
    setTyping(true)
    setActive(-1)
  }

  function finish(path: string): void {
    if (isChanged.current) onDone(path)
    isChanged.current = false
    setTyping(false)
  }

  /** A folder is only the start of a path. */
  function pick(path: string): void {
    type(path)
    if (!path.endsWith('/')) finish(path)
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event
    const marked = options[active]
    if (!canEdit || event.altKey || event.nativeEvent.isComposing) return
    if ((key === 'Enter' || key === 'Tab') && marked !== undefined) pick(marked)
    else if (key === 'Enter' && value.trim() !== '') onEnter()
    else if (options.length === 0) return
    else if (key === 'ArrowDown') setActive((active + 1) % options.length)
    else if (key === 'ArrowUp') setActive((active <= 0 ? options.length : active) - 1)
    else if (key === 'Escape') setTyping(false)
    else return
    event.preventDefault()
  }

  return (
    <div className="relative min-w-0 flex-1">
      <input
        role="combobox"
        aria-label={label}
        aria-autocomplete="list"
        aria-expanded={options.length > 0}
        aria-controls={listId}
        aria-activedescendant={options[active] === undefined ? undefined : `${listId}-${active}`}
        value={value}
        placeholder="Type part of a path, or paste several"
        readOnly={!canEdit}
        spellCheck={false}
        autoComplete="off"
        className={clsx(
          INLINE_CONTROL,
          'h-7 w-full font-mono text-xs text-ellipsis',
          canEdit && 'hover:border-line-strong',
        )}
        onChange={({ target }) => type(target.value)}
        onBlur={() => finish(value)}
        onPaste={onPaste}
        onKeyDown={onKeyDown}
      />
      <ul
        id={listId}
        role="listbox"
        aria-label="Paths in the repository"
        hidden={options.length === 0}
        className="absolute inset-x-0 top-full z-20 mt-1 rounded-lg border bg-raised p-1 shadow-pop"
      >
        {options.map((path, index) => (
          <li
            key={path}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            className="cursor-pointer rounded px-2 py-1 font-mono text-xs wrap-anywhere hover:bg-hover aria-selected:bg-hover"
            onMouseDown={(event) => {
              // Keeps the focus, which would otherwise close the list before the click.
              event.preventDefault()
              pick(path)
            }}
          >
            {path}
          </li>
        ))}
      </ul>
    </div>
  )
}
