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
}

export interface Publishing {
  /** Set while the worker publishes. A report for any other id is discarded. */
  job: { id: string; by: Person; step: PublishStep; isRetry: boolean } | null
  /** Why the last try did not end in a push. */
  failure: string | null
  last: { commit: string; branch: string; at: string; by: string; warnings: string[] } | null
  /** By task id: the status that the repository was last known to have. The base of the three-way merge. */
  statusBases: Record<string, TaskStatus>
  /** Statuses that could not be taken: the board had changed too, or its last gate was due. */
  heldStatuses: RepositoryStatus[]
}

export function neverPublished(): Publishing {
  return { job: null, failure: null, last: null, statusBases: {}, heldStatuses: [] }
}

export function branchOf({ key }: Pick<Plan, 'key'>): string {
  return `groundplan/${key}`
}

/** The held statuses that still differ from the board's. */
export function statusConflicts({ publishing, tasks }: Plan): (RepositoryStatus & { task: Task })[] {
  return publishing.heldStatuses.flatMap((held) => {
    const task = tasks.find(({ id }) => id === held.taskId)
    return task && !task.retired && task.status !== held.status ? { ...held, task } : []
  })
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
