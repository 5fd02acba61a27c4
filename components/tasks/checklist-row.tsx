import { memo, type ReactNode } from 'react'
import { CommentButton } from '@/components/comments/comment-button'
import { Avatar } from '@/components/ui/avatar'
import { listOf } from '@/lib/text/wording'
import type { Backing } from '@/lib/engine/tasks/commits'
import { stepsDoneOf, type Task, type TaskStatus } from '@/lib/engine/tasks/task'
import { PRIORITY_NAMES } from './task-controls'
import { unitOfTask, type TaskFacts } from './task-facts'
import { BackingBadges, CriticalMark, DriftBadge, ReadyBadge, StatusBadge, StepPips } from './task-marks'
import { ROW, ROW_BODY, ROW_MARKS, RowTick, RowTitle } from './task-row'
import { useTaskAddress } from './task-address'

/** All that a row shows, as plain data. */
interface Row {
  task: Task
  backing: Backing | undefined
  parentLabel: string | undefined
  /** The open tasks before it, in words. */
  waitsFor: string
  isReady: boolean
  isCritical: boolean
  isDrifted: boolean
  mayTick: boolean
}

export function rowOf(task: Task, { graph, byId, backing, drifted }: TaskFacts, mayTick: boolean): Row {
  const { id, status, parentId } = task
  const before = status === 'not-started' || task.outOfOrder ? graph.openBefore(task) : []
  return {
    task,
    backing: backing.get(id),
    parentLabel: byId.get(parentId ?? '')?.label,
    waitsFor: listOf(
      before.map(({ label }) => label),
      3,
    ),
    isReady: graph.ready.has(id),
    isCritical: graph.critical.has(id),
    isDrifted: drifted.has(id),
    mayTick,
  }
}

function TaskLine({ row, onTick }: { row: Row; onTick: (taskId: string, status: TaskStatus) => void }): ReactNode {
  const { openTask } = useTaskAddress()
  const { task, parentLabel, waitsFor } = row
  const { id, status, assignee } = task
  return (
    <li className={ROW}>
      <RowTick task={task} disabled={!row.mayTick} onTick={(to) => onTick(id, to)} />
      <button type="button" data-arrows="task" className={ROW_BODY} onClick={() => openTask(task.label)}>
        <RowTitle task={task} />
        <span className={ROW_MARKS}>
          {row.isDrifted && <DriftBadge />}
          <BackingBadges task={task} backing={row.backing} />
          {parentLabel && <span>Part of {parentLabel}</span>}
          {waitsFor && (
            <span>
              {task.outOfOrder ? 'Out of order, before' : 'After'} {waitsFor}
            </span>
          )}
          {row.isReady && <ReadyBadge />}
          {status === 'in-progress' && <StepPips done={stepsDoneOf(task)} />}
          {status !== 'not-started' && status !== 'completed' && <StatusBadge task={task} />}
          <span className="w-3 max-md:empty:hidden">{row.isCritical && <CriticalMark />}</span>
          <span
            title="The unit of the Design that it belongs to"
            className="font-mono empty:hidden max-md:hidden md:min-w-7"
          >
            {unitOfTask(task)}
          </span>
          <span className="md:min-w-24">{PRIORITY_NAMES[task.priority]}</span>
          <span className="flex w-6 max-md:empty:hidden">{assignee && <Avatar name={assignee.name} />}</span>
        </span>
      </button>
      <span className="flex h-10 min-w-9 items-center justify-center">
        <CommentButton quiet subject={{ kind: 'task', id }} name={task.label} />
      </span>
    </li>
  )
}

/** A tick copies the whole plan, so rows are compared by what they hold. */
export const ChecklistRow = memo(
  TaskLine,
  (a, b) => a.onTick === b.onTick && JSON.stringify(a.row) === JSON.stringify(b.row),
)
