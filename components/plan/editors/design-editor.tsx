import type { ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { ApprovedDecisions } from '@/components/engineering/approved-decisions'
import { InlineText } from '@/components/plan/fields/inline-text'
import { RowList } from '@/components/plan/fields/row-list'
import { MarkdownSection } from '@/components/plan/fields/text-section'
import { useField } from '@/components/plan/fields/use-field'

import { newId } from '@/lib/client/new-id'
import type { Alternative, Design } from '@/lib/engine/artifacts/design'
import type { Assessment } from '@/lib/engine/plan/assess'
import { Complexity } from './complexity'
import { Units } from './units'

function Alternatives(): ReactNode {
  const bound = useField<Alternative[]>('design.alternatives')
  const { readOnly } = bound
  return (
    <CommentedSection id="design.alternatives" title="Alternatives considered">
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

export function DesignEditor({ design, assessment }: { design: Design; assessment: Assessment }): ReactNode {
  return (
    <>
      <MarkdownSection
        field="design.approach"
        title="Approach"
        placeholder="How the change will be made, in a few sentences"
      />
      <ApprovedDecisions withReasons />
      <Units units={design.units} />
      {design.units.length > 0 && <Complexity assessment={assessment} />}
      <MarkdownSection
        field="design.technicalDesign"
        title="High-level design"
        placeholder="Markdown; a mermaid block is drawn as a diagram"
      />
      <Alternatives />
      <MarkdownSection
        field="design.rolloutNotes"
        title="Rollout notes"
        placeholder="How it reaches users, and how it is taken back"
      />
    </>
  )
}
