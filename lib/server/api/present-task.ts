import type { Plan } from '@/lib/engine/plan/plan'
import { actualWork } from '@/lib/engine/tasks/actual-work'
import { backingOf, backs, type Backing } from '@/lib/engine/tasks/commits'
import { dependenciesIn } from '@/lib/engine/tasks/prerequisites'
import { liveTasks, stepsDoneOf, type Task } from '@/lib/engine/tasks/task'
import { graphOf } from '@/lib/engine/tasks/task-graph'
import { taskMarkdown } from '@/lib/formats/task-markdown'
import { adviceOnTask } from './advice'
import type { Next, TaskShape, TaskSummaryShape } from './shapes'

/** Works the graph out once, for any number of the plan's tasks. */
export function taskSummarizer(
  plan: Plan,
  backing: Map<string, Backing> = backingOf(plan),
): (task: Task) => TaskSummaryShape {
  const { ready } = graphOf(plan)
  const dependenciesOf = dependenciesIn(plan)
  const fullId = ({ label }: Task): string => `${plan.key}-${label}`
  const fullIds = new Map(liveTasks(plan.tasks).map((task) => [task.id, fullId(task)]))
  return (task) => ({
    id: fullId(task),
    title: task.title,
    status: task.status,
    statusReason: task.statusReason,
    priority: task.priority,
    ready: ready.has(task.id),
    assignee: task.assignee?.name ?? null,
    dependencies: dependenciesOf(task).flatMap((id) => fullIds.get(id) ?? []),
    backed: (backing.get(task.id)?.commits.length ?? 0) > 0,
    merged: actualWork(task, backing.get(task.id)).place === 'merged',
    flag: backing.get(task.id)?.flag ?? null,
  })
}

export function presentTask(plan: Plan, task: Task, onPlan: Next): TaskShape {
  const changed = (['create', 'modify', 'delete'] as const).flatMap((intent) =>
    task.files[intent].map((path) => ({ path, intent })),
  )
  const backing = backingOf(plan)
  const { untouched, symbols } = actualWork(task, backing.get(task.id))
  return {
    next: adviceOnTask(plan, task, onPlan),
    ...taskSummarizer(plan, backing)(task),
    criterion: task.criterion,
    files: task.test === null ? changed : [...changed, { path: task.test, intent: 'test' }],
    untouched,
    symbols,
    stepsDone: stepsDoneOf(task),
    commits: plan.commits.flatMap(({ id, subject, branch, links, outside }) => {
      const link = links.find(({ taskId, state }) => taskId === task.id && state !== 'dismissed')
      return link ? { commit: id, subject, branch, suggested: !backs(link), outside } : []
    }),
    brief: taskMarkdown(plan, task),
  }
}
