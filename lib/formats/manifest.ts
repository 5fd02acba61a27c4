import type { InteractionMode } from '@/lib/engine/plan/plan'
import { dependenciesIn, type TaskSource } from '@/lib/engine/tasks/prerequisites'
import { liveTasks, type Priority } from '@/lib/engine/tasks/task'
import { taskPath } from './plan-paths'

export interface Manifest {
  'plan-id': string
  'task-count': number
  interactionMode: InteractionMode
  tasks: {
    id: string
    path: string
    unit: string | null
    acceptance_criterion: string | null
    priority: Priority
    dependencies: string[]
    test: string | null
  }[]
}

export function taskManifest(plan: TaskSource & { key: string; mode: InteractionMode }): Manifest {
  const tasks = liveTasks(plan.tasks)
  const dependenciesOf = dependenciesIn(plan)
  const fullIds = new Map(tasks.map(({ id, label }) => [id, `${plan.key}-${label}`]))
  return {
    'plan-id': plan.key,
    'task-count': tasks.length,
    interactionMode: plan.mode,
    tasks: tasks.map((task) => ({
      id: `${plan.key}-${task.label}`,
      path: taskPath(plan.key, task),
      unit: task.unitLabel,
      acceptance_criterion: task.criterion,
      priority: task.priority,
      dependencies: dependenciesOf(task).flatMap((id) => fullIds.get(id) ?? []),
      test: task.test,
    })),
  }
}
