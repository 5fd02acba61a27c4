import dynamic from 'next/dynamic'
import { useQueryState } from 'nuqs'
import { useCallback, type ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { usePaletteCommands } from '@/components/shell/palette-commands'
import { Button } from '@/components/ui/button'
import { Notice } from '@/components/ui/notice'
import { waitingStatuses } from '@/lib/engine/publishing/held-statuses'
import { revertedTasks } from '@/lib/engine/tasks/follow-merges'
import type { Slicing } from '@/lib/engine/tasks/preview-slicing'
import { STATUS_NAMES, type Task } from '@/lib/engine/tasks/task'
import { holdOnWork, obstacleTo } from '@/lib/engine/tasks/work-rule'
import { countOf, listOf } from '@/lib/text/wording'
import { CodeFindings } from './code-findings'
import { PlannedAndActual } from './planned-and-actual'
import { ResliceNotice } from './slicing-notices'
import { TaskChecklist } from './task-checklist'
import { TaskDrawer } from './task-drawer'
import { taskLabelled, useTaskFacts, type TaskFacts } from './task-facts'
import { TaskLabel, TickedText } from './task-marks'
import { TaskProgress } from './task-progress'
import { useMoveTask } from './use-move-task'
import { useTaskAddress } from './task-address'

const MOST_LISTED = 10

/** The ticks from git that the board cannot take yet, each with the reason. */
function WaitingStatuses({ facts }: { facts: TaskFacts }): ReactNode {
  const { plan, canEdit, send } = usePlan()
  const [move, dialog] = useMoveTask(send)
  const waiting = waitingStatuses(plan)
  if (waiting.length === 0) return dialog
  return (
    <Notice tone="accent" title="From the repository, to be taken as soon as the task can move">
      <ul className="space-y-1.5">
        {waiting.slice(0, MOST_LISTED).map(({ task, taskId, status, branch }) => {
          const obstacle = obstacleTo(plan, task, { status }, null, facts.graph.openBefore)
          const settle = (accept: boolean, words: string): ReactNode => (
            <Button
              size="sm"
              aria-label={`${words}: ${task.label}`}
              onClick={() => move({ type: 'settleStatus', taskId, status, accept })}
            >
              {words}
            </Button>
          )
          return (
            <li key={taskId} className="flex flex-wrap items-center gap-2">
              <span className="min-w-48 flex-1 wrap-anywhere">
                {task.label} is {STATUS_NAMES[status].toLowerCase()} on {branch}. {obstacle?.message}
              </span>
              {canEdit && obstacle?.cause === 'order' && settle(true, 'Take it now')}
              {canEdit && settle(false, 'Discard')}
            </li>
          )
        })}
      </ul>
      {waiting.length > MOST_LISTED && <p>And {countOf(waiting.length - MOST_LISTED, 'more task')}.</p>}
      {dialog}
    </Notice>
  )
}

const DependencyGraph = dynamic(async () => (await import('./dependency-graph')).DependencyGraph, {
  ssr: false,
  loading: () => (
    <div role="status" aria-label="Drawing the graph" className="h-52 animate-pulse rounded-lg border bg-sunken" />
  ),
})

function RetiredTasks({ tasks }: { tasks: Task[] }): ReactNode {
  const { openTask } = useTaskAddress()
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
              <TaskLabel task={task} /> <TickedText text={task.title} />
            </button>
          </li>
        ))}
      </ul>
    </details>
  )
}

export function TaskBoard({ slicing }: { slicing: Slicing }): ReactNode {
  const { openTask } = useTaskAddress()
  const { plan } = usePlan()
  const facts = useTaskFacts()
  const { tasks } = facts
  const hold = plan.status === 'open' && holdOnWork(plan)
  const reverted = revertedTasks(plan).map(({ label }) => label)
  const [label] = useQueryState('task')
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
      [tasks, openTask],
    ),
  )

  return (
    <div className="space-y-4">
      <TaskProgress facts={facts} />
      {hold && <Notice>{hold}</Notice>}
      {plan.status === 'open' && reverted.length > 0 && (
        <Notice
          tone="warn"
          title={`The merged work of ${reverted.length === 1 ? 'task' : 'tasks'} ${listOf(reverted)} was reverted`}
        >
          The plan is open until that work is merged again, or someone closes it.
        </Notice>
      )}
      <WaitingStatuses facts={facts} />
      {label && !opened && (
        <Notice tone="warn">The link names a task that this plan does not have. Pick one from the checklist.</Notice>
      )}
      <ResliceNotice slicing={slicing} />
      <PlannedAndActual facts={facts} />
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
