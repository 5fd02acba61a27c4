import { clsx } from 'clsx'
import dynamic from 'next/dynamic'
import { useQueryState } from 'nuqs'
import { useMemo, type ReactNode } from 'react'
import { taskLabelled, type TaskFacts } from '@/components/tasks/task-facts'
import { StatusIcon, TaskLabel, TickedText } from '@/components/tasks/task-marks'
import { useTaskAddress } from '@/components/tasks/task-address'
import { Dialog } from '@/components/ui/dialog'
import { Skeleton } from '@/components/ui/loading'
import { Section } from '@/components/ui/section'
import { boardTasks } from '@/lib/engine/import/board-tasks'
import type { ImportedPlan, ImportedTask } from '@/lib/engine/import/imported-plan'
import { taskGraph } from '@/lib/engine/tasks/task-graph'
import { ImportedText } from './imported-text'

const DependencyGraph = dynamic(async () => (await import('@/components/tasks/dependency-graph')).DependencyGraph, {
  ssr: false,
  loading: () => <Skeleton label="Drawing the graph" rows={4} />,
})

function TaskPreview({ task }: { task: ImportedTask }): ReactNode {
  const { openTask } = useTaskAddress()
  const parts = {
    'Acceptance criterion': task.criterion ?? '',
    'Depends on': task.dependencies.join(', '),
    Files: task.files
      .filter(({ role }) => !role)
      .map(({ path, intent }) => `\`${path}\`${intent === 'unknown' ? '' : ` (${intent})`}`)
      .join('\n'),
    Details: task.details,
  }
  return (
    <Dialog
      shape="drawer"
      title={task.title}
      description={`${task.id} · line ${task.line}`}
      onClose={() => openTask(null)}
    >
      {Object.entries(parts)
        .filter(([, text]) => text !== '')
        .map(([name, text]) => (
          <section key={name} className="space-y-1.5">
            <h3 className="text-xs font-medium text-muted">{name}</h3>
            <ImportedText text={text} />
          </section>
        ))}
    </Dialog>
  )
}

/** The tasks as they will stand on the board. */
export function ImportedTasks({ plan }: { plan: ImportedPlan }): ReactNode {
  const { openTask } = useTaskAddress()
  const { units, facts } = useMemo(() => {
    const { units: made, tasks } = boardTasks(plan)
    const byId = new Map(tasks.map((task) => [task.id, task]))
    const known: TaskFacts = {
      tasks,
      byId,
      graph: taskGraph({ design: { units: made }, tasks }),
      rounds: [],
      backing: new Map(),
      drifted: new Set(),
    }
    return { units: made, facts: known }
  }, [plan])
  const { tasks } = facts
  const asked = taskLabelled(tasks, useQueryState('task')[0])
  const opened = asked && plan.tasks[tasks.indexOf(asked)]
  const done = tasks.filter(({ status }) => status === 'completed').length
  return (
    <Section title="Tasks" hint={`${done} of ${tasks.length} done`}>
      <div className="hidden sm:block">
        <DependencyGraph facts={facts} units={units} />
      </div>
      <ul className="divide-y overflow-hidden rounded-lg border">
        {tasks.map((task) => (
          <li key={task.id}>
            <button
              type="button"
              className={clsx(
                'flex h-9 w-full items-center gap-2.5 px-3 text-left -outline-offset-2 hover:bg-hover',
                task.parentId && 'pl-9',
              )}
              onClick={() => openTask(task.label)}
            >
              <StatusIcon status={task.status} />
              <TaskLabel task={task} />
              <span className="truncate">
                <TickedText text={task.title} />
              </span>
            </button>
          </li>
        ))}
      </ul>
      {opened && <TaskPreview task={opened} />}
    </Section>
  )
}
