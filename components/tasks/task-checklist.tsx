import { clsx } from 'clsx'
import { useMemo, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { listOf } from '@/lib/engine/assessment/wording'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { isFinished, isStarted, type Task } from '@/lib/engine/tasks/task'
import type { TaskGraph } from '@/lib/engine/tasks/task-graph'
import { CriticalMark, DriftBadge, ReadyBadge, StatusBadge, TaskLabel } from './task-marks'
import { openTask } from './use-open-task'

export function TaskChecklist({
  tasks,
  graph,
  drifted,
}: {
  tasks: Task[]
  graph: TaskGraph
  drifted: Set<string>
}): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const mayStart = lastGateSettled(plan)
  const unfinished = useMemo(
    () => new Map(tasks.filter(({ status }) => !isFinished(status)).map(({ id, label }) => [id, label])),
    [tasks],
  )
  return (
    <ul aria-label="Checklist" className="divide-y overflow-hidden rounded-lg border">
      {tasks.map((task) => {
        const isDone = task.status === 'completed'
        const waitsFor = task.status === 'not-started' ? task.dependsOn.flatMap((id) => unfinished.get(id) ?? []) : []
        return (
          <li key={task.id} className="flex items-start hover:bg-sunken">
            <label className="flex h-10 w-10 shrink-0 cursor-pointer items-center justify-center has-disabled:cursor-default">
              <input
                type="checkbox"
                aria-label={`${task.label} ${task.title}`}
                className="size-4 cursor-[inherit]"
                checked={isDone}
                disabled={!canEdit || (!mayStart && !isStarted(task.status))}
                onChange={() =>
                  void send({ type: 'setTaskStatus', taskId: task.id, status: isDone ? 'not-started' : 'completed' })
                }
              />
            </label>
            <button
              type="button"
              className="flex min-h-10 min-w-0 flex-1 flex-col gap-x-4 gap-y-1 py-2.5 pr-3 text-left -outline-offset-2 md:flex-row md:items-start"
              onClick={() => openTask(task.label)}
            >
              <span className="flex min-w-0 flex-1 items-baseline gap-1.5">
                <span className="min-w-7.5 shrink-0">
                  <TaskLabel task={task} />
                </span>
                <span className="min-w-0 wrap-anywhere">
                  <span className={clsx(isFinished(task.status) && 'text-muted line-through decoration-line-strong')}>
                    {task.title}
                  </span>
                  {task.statusReason && <span className="line-clamp-2 text-xs text-muted">{task.statusReason}</span>}
                </span>
              </span>
              <span className="flex shrink-0 flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted max-md:pl-9">
                {drifted.has(task.id) && <DriftBadge />}
                {waitsFor.length > 0 && <span>After {listOf(waitsFor, 3)}</span>}
                {graph.ready.has(task.id) && <ReadyBadge />}
                {task.status !== 'not-started' && !isDone && <StatusBadge task={task} />}
                <span className="w-3 max-md:empty:hidden">{graph.critical.has(task.id) && <CriticalMark />}</span>
                <span className="font-mono leading-5 md:min-w-8">{task.unitLabel}</span>
                <span className="font-mono">{task.priority}</span>
              </span>
            </button>
          </li>
        )
      })}
    </ul>
  )
}
