import { DragDropProvider, DragOverlay, useDragDropManager, useDraggable, useDroppable } from '@dnd-kit/react'
import { clsx } from 'clsx'
import { GripVertical } from 'lucide-react'
import { useId, type KeyboardEvent, type ReactNode } from 'react'
import type { RowList } from '@/lib/engine/units/rows'

/** A unit, or a row of one, where it stands now. */
export interface Movable {
  kind: RowList | 'unit'
  unitId: string
  key: string
  index: number
  /** The key of the one after it. */
  next: string | null
  text: string
}

/** Level with a row that the dragged thing only touches, and below one that the pointer is in. */
const CARD_PRIORITY = 2

/** What is dropped on another of its kind takes that one's place. A row that is dropped on a unit goes last in it. */
function sideOf(dragged: Movable, target: Movable): 'before' | 'after' | 'inside' | null {
  if (dragged.kind !== target.kind) return dragged.unitId === target.unitId ? null : 'inside'
  const isSameList = dragged.kind === 'unit' || dragged.unitId === target.unitId
  if (isSameList && dragged.index === target.index) return null
  return isSameList && dragged.index < target.index ? 'after' : 'before'
}

/** Nothing changes places until the drop, so a drag that is given up has changed nothing. */
export function DragArea({
  onDrop,
  children,
}: {
  onDrop: (dragged: Movable, unitId: string, before: string | null) => void
  children: ReactNode
}): ReactNode {
  return (
    <DragDropProvider
      onDragEnd={({ canceled, operation }) => {
        const [dragged, target] = [operation.source?.data, operation.target?.data] as (Movable | undefined)[]
        const side = !canceled && dragged && target && sideOf(dragged, target)
        if (side) onDrop(dragged, target.unitId, { before: target.key, after: target.next, inside: null }[side])
      }}
    >
      {children}
      <DragOverlay dropAnimation={null}>
        {({ data }) => (
          <p className="ml-5 w-max max-w-72 truncate rounded-md border bg-raised px-2 py-1 text-xs shadow-pop">
            {(data as Movable).text}
          </p>
        )}
      </DragOverlay>
    </DragDropProvider>
  )
}

/** Makes an element a place to drop on. `mark` is the class that shows where the drop would land. */
export function useDropPlace(own: Movable): { ref: (element: Element | null) => void; mark: string | undefined } {
  const isUnit = own.kind === 'unit'
  const { ref, isDropTarget } = useDroppable({
    id: `${own.kind} ${useId()}`,
    data: own,
    accept: isUnit ? undefined : own.kind,
    collisionPriority: isUnit ? CARD_PRIORITY : undefined,
  })
  const dragged = useDragDropManager()?.dragOperation.source?.data as Movable | undefined
  const side = isDropTarget && dragged ? sideOf(dragged, own) : null
  if (!side) return { ref, mark: undefined }
  if (side === 'inside') return { ref, mark: 'outline-2 outline-accent' }
  const edges = isUnit
    ? { before: 'after:-top-2', after: 'after:-bottom-2' }
    : { before: 'after:top-0', after: 'after:bottom-0' }
  return {
    ref,
    mark: clsx('after:absolute after:inset-x-0 after:h-0.5 after:rounded-full after:bg-accent', edges[side]),
  }
}

/** Only for a pointer. The keyboard and screen readers have Alt with the arrows, and the menu. */
export function DragHandle({ of, className }: { of: Movable; className: string }): ReactNode {
  const { ref } = useDraggable({ id: `${of.kind} ${useId()}`, type: of.kind, data: of })
  return (
    <span
      ref={ref}
      aria-hidden
      tabIndex={-1}
      data-drag-handle={of.kind}
      title="Drag to move, or press Alt and an arrow"
      className={clsx(
        'flex h-7 w-5 cursor-grab touch-none items-center justify-center text-muted outline-none',
        className,
      )}
    >
      <GripVertical className="size-3.5" />
    </span>
  )
}

/** Calls `move` for Alt with the up or down arrow, unless something inside has taken those keys. */
export function onMoveKeys(move: (by: -1 | 1) => void): (event: KeyboardEvent) => void {
  return (event) => {
    const by = event.key === 'ArrowUp' ? -1 : event.key === 'ArrowDown' ? 1 : null
    const { target, currentTarget } = event
    // A menu's keys arrive here through its portal, and a select opens with these.
    const isOwn = target instanceof Element && currentTarget.contains(target) && !target.matches('select')
    if (by === null || !event.altKey || event.shiftKey || event.defaultPrevented || !isOwn) return
    event.preventDefault()
    move(by)
  }
}
