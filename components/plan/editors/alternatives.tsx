import type { ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { InlineText } from '@/components/plan/fields/inline-text'
import { RowList } from '@/components/plan/fields/row-list'
import { useField } from '@/components/plan/fields/use-field'
import { newId } from '@/lib/client/new-id'
import type { Alternative } from '@/lib/engine/artifacts/design'

export function Alternatives({ hint }: { hint?: string }): ReactNode {
  const bound = useField<Alternative[]>('design.alternatives')
  const { readOnly } = bound
  return (
    <CommentedSection id="design.alternatives" title="Alternatives considered" hint={hint}>
      <RowList bound={bound} noun="alternative" blank={() => ({ id: newId(), name: '', tradeOff: '' })}>
        {(alternative, { name, change }) => (
          <div className="mb-2 min-w-0 flex-1 border-l-2 pl-1">
            <InlineText
              label={`Name of ${name}`}
              className="font-medium"
              placeholder="Another way to do it"
              value={alternative.name}
              readOnly={readOnly}
              onChange={(text) => change({ ...alternative, name: text })}
              onEnter={bound.save}
            />
            <InlineText
              label={`Trade-off of ${name}`}
              placeholder="What it gains, and why it was not chosen"
              value={alternative.tradeOff}
              readOnly={readOnly}
              onChange={(tradeOff) => change({ ...alternative, tradeOff })}
            />
          </div>
        )}
      </RowList>
    </CommentedSection>
  )
}
