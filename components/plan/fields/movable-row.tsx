import { clsx } from 'clsx'
import { ArrowDown, ArrowUp, ArrowUpDown } from 'lucide-react'
import { createContext, use, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { IconButton } from '@/components/ui/button'
import { Menu, MenuItem, MenuLabel } from '@/components/ui/menu'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { rowKey, rowsIn, rowText, type RowList } from '@/lib/engine/units/rows'
import { DragHandle, onMoveKeys, useDropPlace, type Movable } from './dragging'

/** Moves a unit or a row to before the one with that key, or else last. With `follow`, the focus goes along. */
export type Move = (moved: Movable, unitId: string, before: string | null, follow?: boolean) => void
export const MoveContext = createContext<Move>(() => undefined)

export const ROW = 'group/row group/subject relative flex items-start gap-1'
export const ROW_TOOL =
  'group-focus-within/row:opacity-100 group-hover/row:opacity-100 aria-expanded:opacity-100 pointer-fine:opacity-0'

export function rowAddress({ unitId, kind, key }: Pick<Movable, 'unitId' | 'kind' | 'key'>): string {
  return `${unitId} ${kind} ${key}`
}

export function UnitName({ unit }: { unit: Unit }): ReactNode {
  return (
    <>
      <span className="font-mono text-xs text-muted">{unitLabel(unit)}</span>{' '}
      <span className="truncate">{unit.name}</span>
    </>
  )
}

export function MoveItems({ up, down }: Record<'up' | 'down', (() => void) | null>): ReactNode {
  const items = [
    { label: 'Move up', keys: 'Alt ↑', icon: ArrowUp, run: up },
    { label: 'Move down', keys: 'Alt ↓', icon: ArrowDown, run: down },
  ]
  return items.map(({ label, keys, icon, run }) => (
    <MenuItem key={label} icon={icon} disabled={!run} onSelect={() => run?.()}>
      {label}
      <kbd aria-hidden className="ml-auto pl-4 font-sans text-xs text-muted pointer-coarse:hidden">
        {keys}
      </kbd>
    </MenuItem>
  ))
}

/** A row of a unit, which can be moved within its list and to the same list of another unit. */
export function MovableRow({
  unit,
  list,
  index,
  name,
  remove,
  children,
}: {
  unit: Unit
  list: RowList
  index: number
  name: string
  remove: ReactNode
  children: ReactNode
}): ReactNode {
  const units = usePlan().plan.design?.units ?? []
  const move = use(MoveContext)
  const keys = rowsIn(unit, list).map(rowKey)
  const text = rowText(rowsIn(unit, list)[index] ?? '')
  const own: Movable = {
    kind: list,
    unitId: unit.id,
    key: keys[index] ?? '',
    index,
    next: keys[index + 1] ?? null,
    text,
  }
  const { ref, mark } = useDropPlace(own)
  const isEmpty = isBlank(text)

  /** Past the end of its list, a row goes on into the next unit's. */
  function stepBy(by: -1 | 1): (() => void) | null {
    if (isEmpty) return null
    if (keys[index + by] !== undefined)
      return () => move(own, unit.id, keys[by < 0 ? index - 1 : index + 2] ?? null, true)
    const neighbour = units[units.findIndex(({ id }) => id === unit.id) + by]
    if (!neighbour) return null
    return () => move(own, neighbour.id, by < 0 ? null : (rowsIn(neighbour, list).map(rowKey)[0] ?? null), true)
  }

  const others = units.filter(({ id }) => id !== unit.id)
  return (
    <li ref={ref} data-row={rowAddress(own)} className={clsx(ROW, mark)} onKeyDown={onMoveKeys((by) => stepBy(by)?.())}>
      {!isEmpty && <DragHandle of={own} className={clsx('absolute top-0 -left-7 @max-lg:hidden', ROW_TOOL)} />}
      {children}
      <Menu
        trigger={
          <IconButton label={`Move ${name}`} icon={ArrowUpDown} className={clsx(ROW_TOOL, isEmpty && 'invisible')} />
        }
      >
        <MoveItems up={stepBy(-1)} down={stepBy(1)} />
        {others.length > 0 && <MenuLabel>Move to</MenuLabel>}
        {others.map((other) => (
          <MenuItem key={other.id} onSelect={() => move(own, other.id, null, true)}>
            <UnitName unit={other} />
          </MenuItem>
        ))}
      </Menu>
      {remove}
    </li>
  )
}
