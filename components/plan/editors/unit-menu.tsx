import { Ellipsis, Split, Trash2 } from 'lucide-react'
import { useState, type ComponentProps, type ReactNode } from 'react'
import { MoveItems, UnitName } from '@/components/plan/fields/movable-row'
import { useSteps } from '@/components/plan/fields/use-steps'
import { usePlan } from '@/components/plan/plan-context'
import { IconButton } from '@/components/ui/button'
import { Menu, MenuItem, MenuLabel } from '@/components/ui/menu'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { ROW_LISTS, rowsIn, rowText } from '@/lib/engine/units/rows'
import { SplitUnitDialog } from './split-unit-dialog'

/** None of these asks first, since each can be undone. `onGone` says which unit takes the focus from one that went. */
export function UnitMenu({
  unit,
  onGone,
  ...moves
}: { unit: Unit; onGone: (heir: Unit | undefined) => void } & ComponentProps<typeof MoveItems>): ReactNode {
  const units = usePlan().plan.design?.units ?? []
  const { perform } = useSteps()
  const [isSplitting, setSplitting] = useState(false)
  const label = unitLabel(unit)
  const others = units.filter(({ id }) => id !== unit.id)
  const rows = ROW_LISTS.flatMap((list) => rowsIn(unit, list)).filter((row) => !isBlank(rowText(row)))

  function mergeInto(other: Unit): void {
    const pair = `${label} into ${unitLabel(other)}`
    const words = { name: `the merge of ${pair}`, done: `Merged ${pair}.` }
    void perform({ type: 'mergeUnits', unitId: unit.id, into: other.id }, words)
    onGone(other)
  }

  function remove(): void {
    void perform(
      { type: 'removeUnit', unitId: unit.id },
      { name: `the removal of ${label}`, done: `Removed ${label}.` },
    )
    onGone(others[units.indexOf(unit)] ?? others.at(-1))
  }

  return (
    <>
      <Menu trigger={<IconButton label={`Move, split or merge ${label}`} icon={Ellipsis} />}>
        <MoveItems {...moves} />
        <MenuItem icon={Split} disabled={rows.length < 2} onSelect={() => setSplitting(true)}>
          Split in two…
        </MenuItem>
        {others.length > 0 && <MenuLabel>Merge into</MenuLabel>}
        {others.map((other) => (
          <MenuItem key={other.id} onSelect={() => mergeInto(other)}>
            <UnitName unit={other} />
          </MenuItem>
        ))}
      </Menu>
      <IconButton label={`Remove ${label}`} icon={Trash2} onClick={remove} />
      {isSplitting && <SplitUnitDialog unit={unit} onClose={() => setSplitting(false)} />}
    </>
  )
}
