import { Plus, X } from 'lucide-react'
import { useId, useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { InField } from '@/components/presence/in-field'
import { Button, IconButton } from '@/components/ui/button'
import type { Unit } from '@/lib/engine/artifacts/design'
import { placesIn } from '@/lib/engine/plan/merge'
import { isRecord, sameJson } from '@/lib/engine/same-json'
import type { RowList as ListName } from '@/lib/engine/units/rows'
import { MovableRow, ROW, ROW_TOOL } from './movable-row'
import type { BoundField } from './use-field'
import { useSteps } from './use-steps'

export interface RowControls<Row> {
  /** Such as "Criterion 2", for the row's accessible name. */
  name: string
  change: (row: Row) => void
  addBelow: () => void
  /** Puts these rows in its place, as one step that can be undone. */
  paste: (rows: Row[], count: number) => void
}

/** A key for each row that follows it, so that the caret stays in its row when a teammate adds one above. */
function useRowKeys(rows: unknown[]): number[] {
  const [known, setKnown] = useState({ rows, keys: rows.map((_row, index) => index), next: rows.length })
  if (sameJson(known.rows, rows)) return known.keys
  const keys = placesIn(known.rows, rows).map((place, index) => known.keys[place] ?? known.next + index)
  setKnown({ rows, keys, next: known.next + rows.length })
  return keys
}

function withoutId(row: unknown): unknown {
  return isRecord(row) ? { ...row, id: null } : row
}

/** A field that is a list: rows to edit, add and remove. */
export function RowList<Row>({
  bound: { field, value: rows, change, choose, save, readOnly },
  noun,
  blank,
  within,
  children,
}: {
  bound: BoundField<Row[]>
  /** Lower case, such as "criterion". */
  noun: string
  blank: () => Row
  /** For a list of a unit, whose rows can also be moved. */
  within?: { unit: Unit; list: ListName }
  children: (row: Row, controls: RowControls<Row>) => ReactNode
}): ReactNode {
  const listId = useId()
  const keys = useRowKeys(rows)
  const { remember } = useSteps()

  function focusAt(index: number): void {
    const control = document.getElementById(listId)?.children[index]?.querySelector<HTMLInputElement>('textarea, input')
    control?.focus()
    control?.setSelectionRange(control.value.length, control.value.length)
  }

  function addAt(index: number): void {
    flushSync(() => change(rows.toSpliced(index, 0, blank())))
    focusAt(index)
  }

  function pasteAt(index: number, pasted: Row[], count: number): void {
    const all = rows.toSpliced(index, 1, ...pasted)
    remember(field, all, { name: `the pasting of ${count} lines`, done: `Pasted ${count} lines, a row each.` })
    flushSync(() => choose(all))
    focusAt(index + pasted.length - 1)
  }

  function removeAt(index: number): void {
    // Its button goes away, so the focus moves on to the next row's, or to "Add".
    const next = document.getElementById(listId)?.children[index + 1]?.lastElementChild
    const heir = next instanceof HTMLElement ? next : document.getElementById(`${listId}-add`)
    heir?.focus()
    const rest = rows.toSpliced(index, 1)
    if (!sameJson(withoutId(rows[index]), withoutId(blank())))
      remember(field, rest, { name: `the removal of the ${noun}`, done: `Removed the ${noun}.` })
    choose(rest)
  }

  if (readOnly && rows.length === 0) return <p className="py-1 text-muted">None</p>
  return (
    <InField field={field}>
      <ul id={listId} onBlur={save}>
        {rows.map((row, index) => {
          const name = `${noun} ${index + 1}`
          const content = children(row, {
            name,
            change: (changed) => change(rows.with(index, changed)),
            addBelow: () => addAt(index + 1),
            paste: (pasted, count) => pasteAt(index, pasted, count),
          })
          const remove = !readOnly && (
            <IconButton label={`Remove ${name}`} icon={X} className={ROW_TOOL} onClick={() => removeAt(index)} />
          )
          return within && !readOnly ? (
            <MovableRow key={keys[index]} {...within} index={index} name={name} remove={remove}>
              {content}
            </MovableRow>
          ) : (
            <li key={keys[index]} className={ROW}>
              {content}
              {remove}
            </li>
          )
        })}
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
