import { X } from 'lucide-react'
import type { ReactNode } from 'react'
import { useField, type BoundField } from '@/components/plan/fields/use-field'
import { InField } from '@/components/presence/in-field'
import type { StackItem } from '@/lib/engine/artifacts/research'

function Chips<Item>({
  bound: { field, value: items, choose, readOnly },
  noun,
  textOf,
  titleOf,
  fromText,
}: {
  bound: BoundField<Item[]>
  noun: string
  textOf: (item: Item) => string
  titleOf?: (item: Item) => string
  fromText: (text: string) => Item
}): ReactNode {
  function add(input: HTMLInputElement): void {
    const text = input.value.trim()
    if (text && !items.some((item) => textOf(item) === text)) choose([...items, fromText(text)])
    input.value = ''
  }
  if (readOnly && items.length === 0) return <p className="text-muted">None</p>
  return (
    <InField field={field}>
      <ul className="flex flex-wrap gap-1.5 text-xs">
        {items.map((item, index) => (
          <li
            key={index}
            title={titleOf?.(item)}
            className="flex min-h-6 items-center rounded-md border bg-sunken px-2 wrap-anywhere"
          >
            {textOf(item)}
            {!readOnly && (
              <button
                type="button"
                aria-label={`Remove ${textOf(item)}`}
                className="-mr-2 p-1.5 text-muted hover:text-ink"
                onClick={() => choose(items.toSpliced(index, 1))}
              >
                <X aria-hidden className="size-3" />
              </button>
            )}
          </li>
        ))}
        {!readOnly && (
          <li>
            <input
              aria-label={`Add ${noun}`}
              placeholder={`Add ${noun}`}
              className="h-6.5 w-32 rounded-md border border-dashed border-line-strong px-2 placeholder:text-muted"
              onBlur={({ target }) => add(target)}
              onKeyDown={(event) => {
                if (event.key === 'Enter' && !event.nativeEvent.isComposing) add(event.currentTarget)
              }}
            />
          </li>
        )}
      </ul>
    </InField>
  )
}

export function KeyTerms(): ReactNode {
  return <Chips bound={useField<string[]>('research.keyTerms')} noun="a term" textOf={String} fromText={String} />
}

export function Stack(): ReactNode {
  return (
    <Chips
      bound={useField<StackItem[]>('research.stack')}
      noun="a technology"
      textOf={({ name, version }) => (version ? `${name} ${version}` : name)}
      titleOf={({ source }) => (source ? `From ${source}` : 'Added by hand')}
      fromText={(name): StackItem => ({ name, version: null, kind: 'library', source: null })}
    />
  )
}
