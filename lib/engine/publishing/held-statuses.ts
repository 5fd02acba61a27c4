import type { Plan } from '@/lib/engine/plan/plan'
import type { Task } from '@/lib/engine/tasks/task'
import type { RepositoryStatus } from './publishing'

export type HeldStatus = RepositoryStatus & { task: Task }

/** The held statuses that still differ from the board's. */
export function heldStatuses({ publishing, tasks }: Plan): HeldStatus[] {
  if (publishing.heldStatuses.length === 0) return []
  const byId = new Map(tasks.map((task) => [task.id, task]))
  return publishing.heldStatuses.flatMap((held) => {
    const task = byId.get(held.taskId)
    return task && !task.retired && task.status !== held.status ? { ...held, task } : []
  })
}

/** Both sides changed these, so a person decides. */
export function statusConflicts(plan: Plan): HeldStatus[] {
  return heldStatuses(plan).filter(({ task, follows }) => task.status !== follows)
}

/** These are taken as soon as their task may move. */
export function waitingStatuses(plan: Plan): HeldStatus[] {
  return heldStatuses(plan).filter(({ task, follows }) => task.status === follows)
}

/** The plan as its files have it: publishing must not wipe out a tick that waits. */
export function withWaitingStatuses(plan: Plan): Plan {
  const waiting = new Map(waitingStatuses(plan).map(({ taskId, status }) => [taskId, status]))
  if (waiting.size === 0) return plan
  return { ...plan, tasks: plan.tasks.map((task) => ({ ...task, status: waiting.get(task.id) ?? task.status })) }
}
