import { Plus, X } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { InField } from '@/components/presence/in-field'
import { Button, IconButton } from '@/components/ui/button'
import { placesIn } from '@/lib/engine/plan/merge'
import { sameJson } from '@/lib/engine/same-json'
import type { BoundField } from './use-field'

export interface RowControls<Row> {
  /** Such as "Criterion 2", for the row's accessible name. */
  name: string
  change: (row: Row) => void
  addBelow: () => void
}

/** A key for each row that follows it, so that the caret stays in its row when a teammate adds one above. */
function useRowKeys(rows: unknown[]): number[] {
  const [known, setKnown] = useState({ rows, keys: rows.map((_row, index) => index), next: rows.length })
  if (sameJson(known.rows, rows)) return known.keys
  const keys = placesIn(known.rows, rows).map((place, index) => known.keys[place] ?? known.next + index)
  setKnown({ rows, keys, next: known.next + rows.length })
  return keys
}

/** A field that is a list: rows to edit, add and remove. */
export function RowList<Row>({
  bound: { field, value: rows, change, choose, save, readOnly },
  noun,
  blank,
  children,
}: {
  bound: BoundField<Row[]>
  /** Lower case, such as "criterion". */
  noun: string
  blank: () => Row
  children: (row: Row, controls: RowControls<Row>) => ReactNode
}): ReactNode {
  const listId = useId()
  const keys = useRowKeys(rows)

  function addAt(index: number): void {
    flushSync(() => change(rows.toSpliced(index, 0, blank())))
    document.getElementById(listId)?.children[index]?.querySelector<HTMLElement>('textarea, input')?.focus()
  }

  function removeAt(index: number): void {
    // Its button goes away, so the focus moves on to the next row's, or to "Add".
    const next = document.getElementById(listId)?.children[index + 1]?.lastElementChild
    const heir = next instanceof HTMLElement ? next : document.getElementById(`${listId}-add`)
    heir?.focus()
    choose(rows.toSpliced(index, 1))
  }

  if (readOnly && rows.length === 0) return <p className="py-1 text-muted">None</p>
  return (
    <InField field={field}>
      <ul id={listId} onBlur={save}>
        {rows.map((row, index) => (
          <li key={keys[index]} className="group/row group/subject flex items-start gap-1">
            {children(row, {
              name: `${noun} ${index + 1}`,
              change: (changed) => change(rows.with(index, changed)),
              addBelow: () => addAt(index + 1),
            })}
            {!readOnly && (
              <IconButton
                label={`Remove ${noun} ${index + 1}`}
                icon={X}
                className="group-focus-within/row:opacity-100 group-hover/row:opacity-100 pointer-fine:opacity-0"
                onClick={() => removeAt(index)}
              />
            )}
          </li>
        ))}
      </ul>
      {!readOnly && (
        <Button
          id={`${listId}-add`}
          size="sm"
          variant="ghost"
          icon={Plus}
          className="-ml-2"
          onClick={() => addAt(rows.length)}
        >
          Add {noun}
        </Button>
      )}
    </InField>
  )
}
