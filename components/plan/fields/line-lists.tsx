import type { ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { newId } from '@/lib/client/new-id'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import type { FieldHolding } from '@/lib/engine/plan/fields'
import { InlineText } from './inline-text'
import { RowList } from './row-list'
import { useField } from './use-field'

const BULLET = <span aria-hidden className="mt-3.5 size-1 shrink-0 rounded-full bg-muted" />

export function LineList({
  field,
  noun,
  placeholder,
}: {
  field: FieldHolding<string[]>
  noun: string
  placeholder: string
}): ReactNode {
  const bound = useField<string[]>(field)
  return (
    <RowList bound={bound} noun={noun} blank={() => ''}>
      {(line, { name, change, addBelow }) => (
        <>
          {BULLET}
          <InlineText
            label={name}
            value={line}
            placeholder={placeholder}
            readOnly={bound.readOnly}
            onChange={change}
            onEnter={addBelow}
          />
        </>
      )}
    </RowList>
  )
}

export function CriterionList({ field }: { field: FieldHolding<Criterion[]> }): ReactNode {
  const bound = useField<Criterion[]>(field)
  return (
    <RowList bound={bound} noun="criterion" blank={() => ({ id: newId(), text: '' })}>
      {(criterion, { name, change, addBelow }) => (
        <>
          {BULLET}
          <InlineText
            label={name}
            value={criterion.text}
            placeholder="Something that one test can prove"
            readOnly={bound.readOnly}
            onChange={(text) => change({ ...criterion, text })}
            onEnter={addBelow}
          />
          <CommentButton quiet subject={{ kind: 'criterion', id: criterion.id }} name={name} />
        </>
      )}
    </RowList>
  )
}
