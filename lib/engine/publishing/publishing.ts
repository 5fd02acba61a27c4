import { countOf } from '@/lib/engine/assessment/wording'
import type { Person, Plan } from '@/lib/engine/plan/plan'
import type { Task, TaskStatus } from '@/lib/engine/tasks/task'

export type PublishStep = 'waiting' | 'fetching' | 'writing' | 'pushing'

/** A cleared box only says that the task is not completed. */
export type FoundStatus = TaskStatus | 'unticked'

/** A task's status as a branch has it. */
export interface RepositoryStatus {
  taskId: string
  status: TaskStatus
  branch: string
  commit: string
  /** The board's status when only the repository's had changed. While the board stays there, this one waits its turn. */
  follows?: TaskStatus
}

export interface Publishing {
  /** Set while the worker publishes. A report for any other id is discarded. */
  job: { id: string; by: Person; step: PublishStep; isRetry: boolean } | null
  /** Why the last try did not end in a push. */
  failure: string | null
  last: { commit: string; branch: string; at: string; by: string; warnings: string[] } | null
  /** By task id: the status that the repository was last known to have. The base of the three-way merge. */
  statusBases: Record<string, TaskStatus>
  /** Statuses that could not be taken: the board had changed too, or the task may not move yet. */
  heldStatuses: RepositoryStatus[]
}

export function neverPublished(): Publishing {
  return { job: null, failure: null, last: null, statusBases: {}, heldStatuses: [] }
}

export function branchOf({ key }: Pick<Plan, 'key'>): string {
  return `groundplan/${key}`
}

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

/** Such as "1 conflict and 2 proposals". */
export function editsInWords(conflicts: number, proposals: number): string {
  const counts = [conflicts > 0 && countOf(conflicts, 'conflict'), proposals > 0 && countOf(proposals, 'proposal')]
  return counts.filter(Boolean).join(' and ')
}

/** Whether a publish was ever tried. Even a failed one may have met a conflict. */
export function hasTriedToPublish({ job, failure, last }: Publishing): boolean {
  return (job ?? failure ?? last) !== null
}
