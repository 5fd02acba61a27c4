import type { ClipboardEvent, ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { newId } from '@/lib/client/new-id'
import type { Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import type { FieldHolding } from '@/lib/engine/plan/fields'
import { readPastedLines } from '@/lib/formats/pasted-lists'
import { InlineText, isReplacedWhole } from './inline-text'
import { RowList, type RowControls } from './row-list'
import { useField } from './use-field'

const BULLET = <span aria-hidden className="mt-3.5 size-1 shrink-0 rounded-full bg-muted" />

/** Several lines make a row each: below this one, or starting with it if it is empty or all selected. */
function onPasteLines<Row>(
  row: Row,
  { paste }: RowControls<Row>,
  rowOf: (text: string, replaced?: Row) => Row,
): (event: ClipboardEvent<HTMLTextAreaElement>) => void {
  return (event) => {
    const [first = '', ...more] = readPastedLines(event.clipboardData.getData('text/plain'))
    if (more.length === 0 || event.currentTarget.readOnly) return
    event.preventDefault()
    const start = isReplacedWhole(event.currentTarget) ? [rowOf(first, row)] : [row, rowOf(first)]
    paste([...start, ...more.map((text) => rowOf(text))], more.length + 1)
  }
}

export function LineList({
  field,
  noun,
  placeholder,
  unit,
}: {
  field: FieldHolding<string[]>
  noun: string
  placeholder: string
  /** The unit whose scenarios these are. */
  unit?: Unit
}): ReactNode {
  const bound = useField<string[]>(field)
  return (
    <RowList bound={bound} noun={noun} blank={() => ''} within={unit && { unit, list: 'scenarios' }}>
      {(line, controls) => (
        <>
          {BULLET}
          <InlineText
            label={controls.name}
            value={line}
            placeholder={placeholder}
            readOnly={bound.readOnly}
            onChange={controls.change}
            onEnter={controls.addBelow}
            onPaste={onPasteLines(line, controls, (text) => text)}
          />
        </>
      )}
    </RowList>
  )
}

function criterionOf(text: string, replaced?: Criterion): Criterion {
  return { id: replaced?.id ?? newId(), text }
}

export function CriterionList({ field, unit }: { field: FieldHolding<Criterion[]>; unit?: Unit }): ReactNode {
  const bound = useField<Criterion[]>(field)
  return (
    <RowList bound={bound} noun="criterion" blank={() => criterionOf('')} within={unit && { unit, list: 'criteria' }}>
      {(criterion, controls) => (
        <>
          {BULLET}
          <InlineText
            label={controls.name}
            value={criterion.text}
            placeholder="Something that one test can prove"
            readOnly={bound.readOnly}
            onChange={(text) => controls.change({ ...criterion, text })}
            onEnter={controls.addBelow}
            onPaste={onPasteLines(criterion, controls, criterionOf)}
          />
          <CommentButton quiet subject={{ kind: 'criterion', id: criterion.id }} name={controls.name} />
        </>
      )}
    </RowList>
  )
}
