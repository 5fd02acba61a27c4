import dynamic from 'next/dynamic'
import { useCallback, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { Notice } from '@/components/ui/notice'
import { countOf } from '@/lib/text/wording'
import type { Slicing } from '@/lib/engine/tasks/preview-slicing'
import type { Task } from '@/lib/engine/tasks/task'
import { holdOnWork } from '@/lib/engine/tasks/work-rule'
import { CodeFindings } from './code-findings'
import { ResliceNotice } from './slicing-notices'
import { TaskChecklist } from './task-checklist'
import { TaskDrawer } from './task-drawer'
import { taskLabelled, useTaskFacts } from './task-facts'
import { TaskLabel } from './task-marks'
import { TaskProgress } from './task-progress'
import { openTask, useAddress } from './use-task-address'
import { WaitingStatuses } from './waiting-statuses'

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
  const facts = useTaskFacts()
  const { tasks } = facts
  const hold = plan.status === 'open' && holdOnWork(plan)
  const label = useAddress('task')
  const opened = taskLabelled(plan.tasks, label)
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
      <TaskProgress facts={facts} />
      {hold && <Notice>{hold}</Notice>}
      <WaitingStatuses facts={facts} />
      {label && !opened && (
        <Notice tone="warn">The link names a task that this plan does not have. Pick one from the checklist.</Notice>
      )}
      <ResliceNotice slicing={slicing} />
      <CodeFindings facts={facts} />
      {tasks.length > 0 && (
        <div className="hidden sm:block">
          <DependencyGraph facts={facts} units={slicing.units} />
        </div>
      )}
      <TaskChecklist facts={facts} />
      <RetiredTasks tasks={plan.tasks.filter(({ retired }) => retired)} />
      {opened && <TaskDrawer task={opened} facts={facts} />}
    </div>
  )
}
