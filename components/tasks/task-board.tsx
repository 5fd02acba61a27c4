import dynamic from 'next/dynamic'
import { useCallback, useMemo, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { ProgressBar } from '@/components/ui/loading'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/engine/assessment/wording'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import type { Slicing } from '@/lib/engine/tasks/preview-slicing'
import { isFinished, liveTasks, type Task } from '@/lib/engine/tasks/task'
import { taskGraph } from '@/lib/engine/tasks/task-graph'
import { ResliceNotice } from './slicing-notices'
import { TaskChecklist } from './task-checklist'
import { TaskDrawer } from './task-drawer'
import { driftedTasks, TaskLabel } from './task-marks'
import { openTask, useOpenTask } from './use-open-task'

const DependencyGraph = dynamic(async () => (await import('./dependency-graph')).DependencyGraph, {
  ssr: false,
  loading: () => (
    <div role="status" aria-label="Drawing the graph" className="h-52 animate-pulse rounded-lg border bg-sunken" />
  ),
})

function RetiredTasks({ tasks }: { tasks: Task[] }): ReactNode {
  if (tasks.length === 0) return null
  return (
    <details>
      <summary className="text-muted hover:text-ink">{countOf(tasks.length, 'retired task')}</summary>
      <ul className="mt-1">
        {tasks.map((task) => (
          <li key={task.id}>
            <button
              type="button"
              className="flex items-baseline gap-2.5 rounded-md px-3 py-1 text-left text-muted hover:bg-hover"
              onClick={() => openTask(task.label)}
            >
              <TaskLabel task={task} /> {task.title}
            </button>
          </li>
        ))}
      </ul>
    </details>
  )
}

export function TaskBoard({ slicing }: { slicing: Slicing }): ReactNode {
  const { plan } = usePlan()
  const tasks = useMemo(() => liveTasks(plan.tasks), [plan.tasks])
  const mayStart = lastGateSettled(plan)
  const graph = useMemo(
    () => ({ ...taskGraph(tasks), ...(!mayStart && { ready: new Set<string>() }) }),
    [tasks, mayStart],
  )
  const drifted = useMemo(() => driftedTasks(plan), [plan])
  const finished = tasks.filter(({ status }) => isFinished(status)).length
  const isGateDue = plan.status === 'open' && !mayStart

  const label = useOpenTask()?.toLowerCase()
  // A link to T02 still leads somewhere after T02 was split.
  const opened = label && plan.tasks.find((task) => [label, `${label}a`].includes(task.label.toLowerCase()))
  usePaletteCommands(
    useCallback(
      (typed) =>
        typed.trim() === ''
          ? []
          : tasks.map((task) => ({
              id: task.id,
              label: task.title,
              hint: task.label,
              run: () => openTask(task.label),
            })),
      [tasks],
    ),
  )

  return (
    <div className="space-y-4">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1">
        <h2 className="text-base font-semibold">Tasks</h2>
        <ProgressBar label="Tasks done" share={finished / tasks.length} className="w-28" />
        <p className="text-muted tabular-nums">
          {finished} of {tasks.length} done{graph.ready.size > 0 && ` · ${graph.ready.size} ready`}
        </p>
      </div>
      {isGateDue && <Notice>No new task can be started until the gate Deliver → Complete has passed again.</Notice>}
      {label && !opened && (
        <Notice tone="warn">The link names a task that this plan does not have. Pick one from the checklist.</Notice>
      )}
      <ResliceNotice slicing={slicing} />
      <div className="hidden sm:block">
        <DependencyGraph graph={graph} units={slicing.units} drifted={drifted} />
      </div>
      <TaskChecklist tasks={tasks} graph={graph} drifted={drifted} />
      <RetiredTasks tasks={plan.tasks.filter(({ retired }) => retired)} />
      {opened && <TaskDrawer task={opened} />}
    </div>
  )
}
