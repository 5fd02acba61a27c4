import { useState, type ReactNode } from 'react'
import { listOf } from '@/lib/text/wording'
import type { Plan } from '@/lib/engine/plan/plan'
import { dependenciesIn } from '@/lib/engine/tasks/prerequisites'
import type { Task } from '@/lib/engine/tasks/task'
import { taskPath } from '@/lib/formats/plan-paths'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { PRIORITY_NAMES } from './task-controls'
import { TaskEditor } from './task-editor'
import { unitOfTask } from './task-facts'
import { TaskLabel, TickedText } from './task-marks'

const MOST_UNFOLDED = 3

/** Written only once it is opened: a plan may have a thousand. */
function TaskFile({ plan, task }: { plan: Plan; task: Task }): ReactNode {
  const [isOpen, setOpen] = useState(plan.tasks.length <= MOST_UNFOLDED)
  return (
    <details open={isOpen} className="pt-1" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="text-xs text-muted hover:text-ink">
        Edit <span className="font-mono">{taskPath(plan.key, task)}</span>
      </summary>
      {isOpen && (
        <>
          <TaskEditor task={task} withPriority />
          <pre
            tabIndex={0}
            role="group"
            aria-label={`The file of ${task.label}`}
            className="mt-2 max-h-64 overflow-y-auto rounded-md border bg-sunken p-3 font-mono text-xs whitespace-pre-wrap"
          >
            {taskMarkdown(plan, task)}
          </pre>
        </>
      )}
    </details>
  )
}

/** `plan` is the plan as it would be with its tasks created. */
export function TaskReview({ plan }: { plan: Plan }): ReactNode {
  const dependenciesOf = dependenciesIn(plan)
  const labels = new Map(plan.tasks.map(({ id, label }) => [id, label]))
  return (
    <ol aria-label="Proposed tasks" className="divide-y rounded-lg border">
      {plan.tasks.map((task) => (
        <li key={task.id} className="flex items-baseline gap-3 px-4 py-3">
          <TaskLabel task={task} />
          <div className="min-w-0 flex-1 space-y-1 wrap-anywhere">
            <p className="flex items-baseline gap-3">
              <span className="flex-1 font-medium">{task.title}</span>
              <span className="shrink-0 text-xs text-muted">
                {unitOfTask(task)} · {PRIORITY_NAMES[task.priority]}
              </span>
            </p>
            <dl className="grid grid-cols-[auto_1fr] gap-x-3 gap-y-0.5 text-xs [&_dt]:whitespace-nowrap [&_dt]:text-muted">
              <dt>Criterion</dt>
              <dd>
                <TickedText text={task.criterion ?? ''} />
              </dd>
              <dt>Test</dt>
              <dd className="font-mono">{task.test}</dd>
              <dt>Depends on</dt>
              <dd>
                {listOf(
                  dependenciesOf(task).flatMap((id) => labels.get(id) ?? []),
                  12,
                ) || 'None'}
              </dd>
            </dl>
            {plan.mode === 'detailed' && <TaskFile plan={plan} task={task} />}
          </div>
        </li>
      ))}
    </ol>
  )
}
