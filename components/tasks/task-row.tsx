import { clsx } from 'clsx'
import type { ReactNode } from 'react'
import { isFinished, type Task } from '@/lib/engine/tasks/task'
import { TaskLabel, TickedText } from './task-marks'

/** Rows out of sight are not laid out, which keeps a thousand of them quick. */
export const ROW =
  'group/subject flex items-start [contain-intrinsic-size:auto_41px] [content-visibility:auto] hover:bg-sunken'
export const ROW_BODY =
  'flex min-h-10 min-w-0 flex-1 flex-col gap-x-4 gap-y-1 py-2.5 pr-3 text-left -outline-offset-2 md:flex-row md:items-start'
export const ROW_MARKS =
  'flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted max-md:pl-9 md:h-5 md:flex-nowrap'

type Listed = Pick<Task, 'label' | 'title' | 'status' | 'statusReason'>

export function RowTick({
  task,
  disabled,
  onTick,
}: {
  task: Listed
  disabled: boolean
  onTick: (status: 'completed' | 'not-started') => void
}): ReactNode {
  return (
    <label className="flex size-10 shrink-0 cursor-pointer items-center justify-center has-disabled:cursor-default">
      <input
        type="checkbox"
        data-arrows="tick"
        aria-label={`${task.label} ${task.title}`}
        className="size-4 cursor-[inherit]"
        checked={task.status === 'completed'}
        disabled={disabled}
        onChange={({ target }) => onTick(target.checked ? 'completed' : 'not-started')}
      />
    </label>
  )
}

export function RowTitle({ task }: { task: Listed }): ReactNode {
  return (
    <span className="flex min-w-0 flex-1 items-baseline gap-1.5">
      <span className="min-w-7.5 shrink-0">
        <TaskLabel task={task} />
      </span>
      <span className="min-w-0 wrap-anywhere">
        <span className={clsx(isFinished(task.status) && 'text-muted line-through decoration-line-strong')}>
          <TickedText text={task.title} />
        </span>
        {task.statusReason && <span className="line-clamp-2 text-xs text-muted">{task.statusReason}</span>}
      </span>
    </span>
  )
}
