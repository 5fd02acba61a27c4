import type { InteractionMode } from '@/lib/engine/plan/plan'
import { liveTasks, type Priority, type Task } from '@/lib/engine/tasks/task'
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

export function taskManifest(plan: { key: string; mode: InteractionMode; tasks: Task[] }): Manifest {
  const tasks = liveTasks(plan.tasks)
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
      dependencies: task.dependsOn.flatMap((id) => fullIds.get(id) ?? []),
      test: task.test,
    })),
  }
}
