import { Plus } from 'lucide-react'
import { useState, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { CommentedSection } from '@/components/comments/commented-section'
import { ScopeGaps } from '@/components/plan/coherence'
import { DragArea, type Movable } from '@/components/plan/fields/dragging'
import { MoveContext, rowAddress, type Move } from '@/components/plan/fields/movable-row'
import { useSteps } from '@/components/plan/fields/use-steps'
import { usePlan } from '@/components/plan/plan-context'
import { SplitDialog } from '@/components/tasks/split-dialog'
import { UnitCycles } from '@/components/tasks/unit-cycles'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'

import { newId } from '@/lib/client/new-id'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { proposeSplits, type ProposedSplit } from '@/lib/engine/tasks/split-criterion'
import { isImported } from '@/lib/engine/tasks/task'
import { unitProblems } from '@/lib/engine/tasks/unit-problems'
import { ROW_NOUNS } from '@/lib/engine/units/rows'
import { DesignFit, UnitFindings } from './design-findings'
import { UnitCard } from './unit-card'

const MOST_UNFOLDED = 8

function isField(element: Element | null): element is HTMLInputElement | HTMLTextAreaElement {
  return element instanceof HTMLInputElement || element instanceof HTMLTextAreaElement
}

/** A row that changes units is made anew, so its field takes over the caret of the one that `had` the focus. */
function focusRow(row: Pick<Movable, 'unitId' | 'kind' | 'key'>, control: string, had: Element | null = null): void {
  const found = document.querySelector(`[data-row="${CSS.escape(rowAddress(row))}"]`)
  const target = found?.contains(document.activeElement) ? null : (found?.querySelector<HTMLElement>(control) ?? null)
  target?.focus()
  if (isField(target)) {
    const end = target.value.length
    if (isField(had)) target.setSelectionRange(had.selectionStart, had.selectionEnd)
    else target.setSelectionRange(end, end)
  }
  found?.scrollIntoView({ block: 'nearest' })
}

/** The units exist once; the Design and the Plan both show them. */
export function Units({ units, folded = false }: { units: Unit[]; folded?: boolean }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [splitting, setSplitting] = useState<ProposedSplit | null>(null)
  const [addedId, setAddedId] = useState<string | null>(null)
  const [opened, setOpened] = useState<Partial<Record<string, boolean>>>({})
  const { perform } = useSteps()
  const open = (unitId: string, isOpen: boolean): void => setOpened({ ...opened, [unitId]: isOpen })
  const labelOf = (unitId: string): string =>
    units.flatMap((unit) => (unit.id === unitId ? unitLabel(unit) : [])).join()

  function sendMove({ kind, unitId: from, key }: Movable, to: string, before: string | null): void {
    const what = kind === 'unit' ? labelOf(from) : `the ${ROW_NOUNS[kind]}`
    const name = `the move of ${what}`
    if (kind === 'unit') {
      const done = `Moved ${what} ${before ? `before ${labelOf(before)}` : 'to the end'}.`
      void perform({ type: 'moveUnit', unitId: from, before }, { name, done })
    } else {
      const done = `Moved ${what} ${from === to ? 'within' : 'to'} ${labelOf(to)}.`
      void perform({ type: 'moveRow', list: kind, row: key, from, to, before }, { name, done })
    }
  }

  const move: Move = (moved, to, before, follow) => {
    if (!follow) {
      sendMove(moved, to, before)
      return
    }
    const had = document.activeElement
    flushSync(() => {
      if (moved.kind !== 'unit') open(to, true)
      sendMove(moved, to, before)
    })
    focusRow({ ...moved, unitId: to }, 'textarea, input', had)
  }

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
      <UnitFindings unit={null} />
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
      <MoveContext value={move}>
        <DragArea onDrop={move}>
          <ul className="space-y-3">
            {units.map((unit, index) => (
              <UnitCard
                key={unit.id}
                unit={unit}
                index={index}
                takesFocus={unit.id === addedId}
                startsOpen={!folded && units.length <= MOST_UNFOLDED}
                chosenOpen={opened[unit.id]}
                onOpen={(isOpen) => open(unit.id, isOpen)}
                onGone={(heir) => heir && focusRow({ kind: 'unit', unitId: heir.id, key: heir.id }, 'button')}
              />
            ))}
          </ul>
        </DragArea>
      </MoveContext>
      {canEdit && (
        <Button size="sm" icon={Plus} onClick={addUnit}>
          Add unit
        </Button>
      )}
      {splitting && <SplitDialog split={splitting} onClose={() => setSplitting(null)} />}
    </CommentedSection>
  )
}
