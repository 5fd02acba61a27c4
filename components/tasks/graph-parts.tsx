import { BaseEdge, Handle, Position, type Edge, type EdgeProps, type Node, type NodeProps } from '@xyflow/react'
import { clsx } from 'clsx'
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isFinished } from '@/lib/engine/tasks/task'
import type { TaskGraph, TaskGroup } from '@/lib/engine/tasks/task-graph'
import { edgePath, HEAD_HEIGHT, MOST_ROWS, ROW_HEIGHT } from './graph-layout'
import { CriticalMark, ReadyBadge, StatusIcon, TaskLabel } from './task-marks'
import { openTask } from './use-open-task'

export type GroupNode = Node<
  { group: TaskGroup; unit: Unit | undefined; graph: TaskGraph; drifted: Set<string> },
  'unit'
>
export type RoutedEdge = Edge<{ crossings: number[]; critical: boolean; isPointedAt: boolean }, 'routed'>

function GroupCard({ data: { group, unit, graph, drifted } }: NodeProps<GroupNode>): ReactNode {
  const isCritical = group.tasks.some(({ id }) => graph.critical.has(id))
  const [first] = group.tasks
  // A unit's only task is often named after it.
  const heading = [unit ? unitLabel(unit) : first?.unitLabel, unit?.name !== first?.title && unit?.name]
    .filter(Boolean)
    .join(' · ')
  const hidden = group.tasks.length - MOST_ROWS
  return (
    <div
      className={clsx(
        'pointer-events-auto size-full overflow-hidden rounded-lg border bg-raised text-xs text-ink shadow-xs',
        isCritical ? 'border-muted' : 'border-line-strong',
      )}
    >
      <Handle type="target" position={Position.Left} isConnectable={false} className="opacity-0" />
      <div style={{ height: HEAD_HEIGHT }} className="flex items-center gap-1.5 px-2.5 text-muted">
        <span className="flex-1 truncate" title={heading}>
          {heading}
        </span>
        {group.tasks.some(({ id }) => graph.ready.has(id)) && <ReadyBadge />}
        {isCritical && <CriticalMark />}
      </div>
      {group.tasks.slice(0, MOST_ROWS).map((task) => (
        // The checklist has the same tasks, in an order that makes sense to the keyboard.
        <button
          key={task.id}
          type="button"
          tabIndex={-1}
          title={task.title}
          style={{ height: ROW_HEIGHT }}
          className="flex w-full items-center gap-2 border-t px-2.5 text-left hover:bg-hover"
          onClick={() => openTask(task.label)}
        >
          <StatusIcon status={task.status} isReady={graph.ready.has(task.id)} />
          <span
            className={clsx('line-clamp-2 flex-1 leading-4 wrap-anywhere', isFinished(task.status) && 'text-muted')}
          >
            <TaskLabel task={task} /> {task.title}
          </span>
          {drifted.has(task.id) && (
            <TriangleAlert role="img" aria-label="Drifted" className="size-3.5 shrink-0 text-warn" />
          )}
        </button>
      ))}
      {hidden > 0 && (
        <p style={{ height: HEAD_HEIGHT }} className="flex items-center border-t px-2.5 text-muted">
          {hidden} more in the checklist
        </p>
      )}
      <Handle type="source" position={Position.Right} isConnectable={false} className="opacity-0" />
    </div>
  )
}

function DependencyLine({ sourceX, sourceY, targetX, targetY, data }: EdgeProps<RoutedEdge>): ReactNode {
  const path = edgePath({ x: sourceX - 3, y: sourceY }, data?.crossings ?? [], { x: targetX + 1, y: targetY })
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

export const NODE_TYPES = { unit: GroupCard }
export const EDGE_TYPES = { routed: DependencyLine }
