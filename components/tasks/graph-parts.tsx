import { BaseEdge, Handle, Position, type Edge, type EdgeProps, type Node, type NodeProps } from '@xyflow/react'
import { clsx } from 'clsx'
import { Crosshair, TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isFinished } from '@/lib/engine/tasks/task'
import type { TaskGroup } from '@/lib/engine/tasks/task-graph'
import { edgePath, HEAD_HEIGHT, MOST_ROWS, ROW_HEIGHT } from './graph-layout'
import { unitOfTask, type TaskFacts } from './task-facts'
import { CriticalMark, ReadyBadge, StatusIcon, TaskLabel, TickedText } from './task-marks'
import { useTaskAddress } from './task-address'

export type GroupNode = Node<
  { group: TaskGroup; unit: Unit | undefined; facts: TaskFacts; focusId: string | undefined },
  'unit' | 'folded'
>
export type RoutedEdge = Edge<
  { crossings: number[]; critical: boolean; isPointedAt: boolean; cardWidth: number },
  'routed'
>

function labelToFocus({ tasks }: TaskGroup): string | null {
  return (tasks.find(({ status }) => !isFinished(status)) ?? tasks[0])?.label ?? null
}

const HANDLES = (
  <>
    <Handle type="target" position={Position.Left} isConnectable={false} className="opacity-0" />
    <Handle type="source" position={Position.Right} isConnectable={false} className="opacity-0" />
  </>
)

const HANDLE_SIZE = 5

/** React Flow mounts every new node that lacks these to measure it, in the frame or not: all of them at each tick. */
export function cardFrame(width: number, height: number): Pick<Node, 'width' | 'height' | 'measured' | 'handles'> {
  const handle = { y: (height - HANDLE_SIZE) / 2, width: HANDLE_SIZE, height: HANDLE_SIZE }
  return {
    width,
    height,
    measured: { width, height },
    handles: [
      { ...handle, type: 'target', position: Position.Left, x: -HANDLE_SIZE / 2 },
      { ...handle, type: 'source', position: Position.Right, x: width - HANDLE_SIZE / 2 },
    ],
  }
}

/** A folded card shows each task's own state while they fit. */
const MOST_ICONS = 6

function FoldedCard({ data: { group, unit, facts } }: NodeProps<GroupNode>): ReactNode {
  const { setAddress } = useTaskAddress()
  const { tasks } = group
  const { ready, critical } = facts.graph
  const finished = tasks.filter(({ status }) => isFinished(status)).length
  const isCritical = tasks.some(({ id }) => critical.has(id))

  // An imported unit is spread over many cards, which its name would not tell apart.
  const named = tasks[0]?.imported ? undefined : unit
  const name = named?.name || tasks[0]?.title
  return (
    <button
      type="button"
      tabIndex={-1}
      title={name}
      className={clsx(
        'pointer-events-auto block size-full rounded-lg border bg-raised px-2.5 text-left text-xs shadow-xs hover:bg-hover',
        isCritical ? 'border-muted' : 'border-line-strong',
      )}
      onClick={() => setAddress({ focus: labelToFocus(group) })}
    >
      {HANDLES}
      <span className={clsx('block truncate', finished === tasks.length ? 'text-muted' : 'text-ink')}>{name}</span>
      <span className="flex items-center gap-1.5 text-muted">
        <span className="truncate font-mono">{named ? unitLabel(named) : tasks[0]?.label}</span>
        {tasks.length <= MOST_ICONS ? (
          <span className="ml-auto flex gap-0.5">
            {tasks.map(({ id, status }) => (
              <StatusIcon key={id} status={status} isReady={ready.has(id)} />
            ))}
          </span>
        ) : (
          <span className="ml-auto shrink-0 tabular-nums">
            {finished} of {tasks.length} done
          </span>
        )}
        {isCritical && <CriticalMark />}
      </span>
    </button>
  )
}

function GroupCard({ data: { group, unit, facts, focusId } }: NodeProps<GroupNode>): ReactNode {
  const { openTask, setAddress } = useTaskAddress()
  const { graph, drifted } = facts
  const isCritical = group.tasks.some(({ id }) => graph.critical.has(id))
  const [first] = group.tasks
  // A unit's only task is often named after it.
  const heading = [first && unitOfTask(first), unit?.name !== first?.title && unit?.name].filter(Boolean).join(' · ')
  const hidden = group.tasks.length - MOST_ROWS
  return (
    <div
      className={clsx(
        'pointer-events-auto size-full overflow-hidden rounded-lg border bg-raised text-xs text-ink shadow-xs',
        isCritical ? 'border-muted' : 'border-line-strong',
      )}
    >
      {HANDLES}
      <div style={{ height: HEAD_HEIGHT }} className="flex items-center gap-1.5 px-2.5 text-muted">
        <span className="flex-1 truncate" title={heading}>
          {heading}
        </span>
        {group.tasks.some(({ id }) => graph.ready.has(id)) && <ReadyBadge />}
        {isCritical && <CriticalMark />}
        <button
          type="button"
          tabIndex={-1}
          aria-label={`Focus on ${heading || first?.label}`}
          title="Show only what it waits for, and what waits for it"
          className="-mr-2 flex size-6 items-center justify-center rounded hover:bg-hover hover:text-ink"
          onClick={() => setAddress({ focus: labelToFocus(group) })}
        >
          <Crosshair aria-hidden className="size-3" />
        </button>
      </div>
      {group.tasks.slice(0, MOST_ROWS).map((task) => (
        // The checklist has the same tasks, in an order that makes sense to the keyboard.
        <button
          key={task.id}
          type="button"
          tabIndex={-1}
          title={task.title}
          style={{ height: ROW_HEIGHT }}
          className={clsx(
            'flex w-full items-center gap-2 border-t px-2.5 text-left hover:bg-hover',
            task.id === focusId && 'bg-accent-soft',
          )}
          onClick={() => openTask(task.label)}
        >
          <StatusIcon status={task.status} isReady={graph.ready.has(task.id)} />
          <span
            className={clsx('line-clamp-2 flex-1 leading-4 wrap-anywhere', isFinished(task.status) && 'text-muted')}
          >
            <TaskLabel task={task} /> <TickedText text={task.title} />
          </span>
          {drifted.has(task.id) && (
            <TriangleAlert role="img" aria-label="Code changed" className="size-3.5 shrink-0 text-warn" />
          )}
        </button>
      ))}
      {hidden > 0 && (
        <p style={{ height: HEAD_HEIGHT }} className="flex items-center border-t px-2.5 text-muted">
          {hidden} more in the checklist
        </p>
      )}
    </div>
  )
}

function DependencyLine({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<RoutedEdge>): ReactNode {
  const path = edgePath(
    { x: sourceX - 3, y: sourceY },
    data?.crossings ?? [],
    { x: targetX + 1, y: targetY },
    data?.cardWidth ?? 0,
  )
  const stroke = data?.critical
    ? { stroke: 'var(--color-ink)', strokeWidth: 2 }
    : { stroke: 'var(--color-muted)', opacity: 0.6 }
  return (
    <BaseEdge
      path={`${path} m-5,-4 l5,4 l-5,4`}
      interactionWidth={0}
      style={data?.isPointedAt ? { stroke: 'var(--color-accent)', strokeWidth: 2 } : stroke}
    />
  )
}

export const NODE_TYPES = { unit: GroupCard, folded: FoldedCard }
export const EDGE_TYPES = { routed: DependencyLine }
