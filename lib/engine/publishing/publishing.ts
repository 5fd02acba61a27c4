import type { Person } from '@/lib/engine/plan/person'
import type { TaskStatus } from '@/lib/engine/tasks/task'
import { countOf } from '@/lib/text/wording'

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
  /** The target that the plan's branch was built on, from a change of target until the next publish. */
  formerTarget?: { branch: string; commit: string }
  /** Set from when a publish asks for a draft pull request until there is one. */
  pullRequest?: { failure: string | null }
  /** By task id: the status that the repository was last known to have. The base of the three-way merge. */
  statusBases: Record<string, TaskStatus>
  /** Statuses that could not be taken: the board had changed too, or the task may not move yet. */
  heldStatuses: RepositoryStatus[]
}

export function neverPublished(): Publishing {
  return { job: null, failure: null, last: null, statusBases: {}, heldStatuses: [] }
}

export function branchOf({ key }: { key: string }): string {
  return `groundplan/${key}`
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
