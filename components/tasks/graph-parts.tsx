import { BaseEdge, Handle, Position, type Edge, type EdgeProps, type Node, type NodeProps } from '@xyflow/react'
import { clsx } from 'clsx'
import { TriangleAlert, Zap } from 'lucide-react'
import type { ReactNode } from 'react'
import { isFinished } from '@/lib/engine/tasks/task'
import type { TaskGraph, TaskGroup } from '@/lib/engine/tasks/task-graph'
import { edgePath, HEAD_HEIGHT, MOST_ROWS, ROW_HEIGHT } from './graph-layout'
import { ReadyBadge, StatusIcon, TaskLabel } from './task-marks'
import { openTask } from './use-open-task'

export type GroupNode = Node<{ group: TaskGroup; heading: string; graph: TaskGraph; drifted: Set<string> }, 'unit'>
export type RoutedEdge = Edge<{ crossings: number[]; critical: boolean }, 'routed'>

function GroupCard({ data: { group, heading, graph, drifted } }: NodeProps<GroupNode>): ReactNode {
  const isCritical = group.tasks.some(({ id }) => graph.critical.has(id))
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
        {isCritical && (
          <Zap role="img" aria-label="On the critical path" className="size-3 shrink-0 fill-current text-ink" />
        )}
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
          {graph.ready.has(task.id) && <ReadyBadge />}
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
  return <BaseEdge path={`${path} m-5,-4 l5,4 l-5,4`} interactionWidth={0} style={stroke} />
}

export const NODE_TYPES = { unit: GroupCard }
export const EDGE_TYPES = { routed: DependencyLine }
