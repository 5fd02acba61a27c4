import { Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { CommentedSection } from '@/components/comments/commented-section'
import { ScopeGaps } from '@/components/plan/coherence'
import { usePlan } from '@/components/plan/plan-context'
import { SplitDialog } from '@/components/tasks/split-dialog'
import { UnitCycles } from '@/components/tasks/unit-cycles'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'

import { newId } from '@/lib/client/new-id'
import type { Unit } from '@/lib/engine/artifacts/design'
import { proposeSplits, type ProposedSplit } from '@/lib/engine/tasks/split-criterion'
import { isImported } from '@/lib/engine/tasks/task'
import { unitProblems } from '@/lib/engine/tasks/unit-problems'
import { DesignFit } from './design-findings'
import { UnitCard } from './unit-card'

const MOST_UNFOLDED = 8

/** The units exist once; the Design and the Plan both show them. */
export function Units({ units, folded = false }: { units: Unit[]; folded?: boolean }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [splitting, setSplitting] = useState<ProposedSplit | null>(null)
  const [addedId, setAddedId] = useState<string | null>(null)

  function addUnit(): void {
    const unitId = newId()
    setAddedId(unitId)
    void send({ type: 'addUnit', unitId })
  }

  return (
    <CommentedSection
      id="design.units"
      title="Implementation units"
      hint="Each criterion becomes one task with one test"
    >
      <ScopeGaps />
      <DesignFit />
      <UnitCycles units={units} />
      {unitProblems(units)
        .filter(({ code }) => code !== 'cycle')
        .map(({ message }) => (
          <Notice key={message} tone="warn" title={message} />
        ))}
      {proposeSplits(isImported(plan.tasks) ? [] : units).map((split) => (
        <Notice
          key={`${split.unitId} ${split.criterionId}`}
          tone="warn"
          actions={
            canEdit && (
              <Button size="sm" onClick={() => setSplitting(split)}>
                Split it
              </Button>
            )
          }
        >
          {split.message}
        </Notice>
      ))}
      <ul className="space-y-3">
        {units.map((unit) => (
          <UnitCard
            key={unit.id}
            unit={unit}
            takesFocus={unit.id === addedId}
            startsOpen={!folded && units.length <= MOST_UNFOLDED}
          />
        ))}
      </ul>
      {canEdit && (
        <Button size="sm" icon={Plus} onClick={addUnit}>
          Add unit
        </Button>
      )}
      {splitting && <SplitDialog split={splitting} onClose={() => setSplitting(null)} />}
    </CommentedSection>
  )
}
