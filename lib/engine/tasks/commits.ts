import { liveTasks, type Task } from './task'

export interface CommitLink {
  taskId: string
  /**
   * `named`: it changes the task's files, and its message has the task's id. `matched`: it changes the task's code and
   * test. The others: it may be the task's, and what a person said to that.
   */
  state: 'named' | 'matched' | 'suggested' | 'accepted' | 'dismissed'
  /** Those of the task's paths that it changes. Absent in what 0.1.0 read, until the next fetch. */
  paths?: string[]
  symbols?: PromisedSymbol[]
}

/** A name that a task was to add to the code. */
export interface PromisedSymbol {
  name: string
  found: boolean
}

/** A commit with code, on some branch, that has to do with a task of the plan. */
export interface PlanCommit {
  id: string
  subject: string
  author: string
  /** When it was written, which a rebase does not change. */
  at: string
  /** The plan's target branch once it is there, and else one that holds it. */
  branch: string
  /** When it was committed, if the plan's target branch holds it. Absent in what 0.1.0 read. */
  mergedAt?: string | null
  /** The number of the plan's pull request that holds it. */
  pullRequest?: number
  links: CommitLink[]
  /** The first of the files that it changes and that the plan does not have. */
  outside: string[]
  outsideCount: number
  /** Those of `outside` that it adds, and that it removes. */
  created?: string[]
  deleted?: string[]
}

export interface Backing {
  /** Commits that are the task's by their files, or that someone accepted for it. */
  commits: PlanCommit[]
  suggested: PlanCommit[]
  dismissed: PlanCommit[]
  flag: 'tick-without-code' | 'code-without-tick' | null
}

export function backs({ state }: CommitLink): boolean {
  return state !== 'suggested' && state !== 'dismissed'
}

function flagOf({ status, arrivedDone }: Task, commits: PlanCommit[]): Backing['flag'] {
  const hasCode = commits.length > 0
  if (status === 'completed') return hasCode || arrivedDone ? null : 'tick-without-code'
  // Handing a task in for review already says that its code is there, and a pull request ticks it when it is merged.
  const isInReview = status === 'for-review' || commits.some(({ pullRequest, mergedAt }) => pullRequest && !mergedAt)
  return hasCode && !isInReview ? 'code-without-tick' : null
}

/** What the repository says of each task, by its id. A parent needs no code of its own. */
export function backingOf(plan: { tasks: Task[]; commits: PlanCommit[] }): Map<string, Backing> {
  const backing = new Map<string, Backing>(
    plan.tasks.map(({ id }) => [id, { commits: [], suggested: [], dismissed: [], flag: null }]),
  )
  for (const commit of plan.commits) {
    for (const { taskId, state } of commit.links) {
      backing.get(taskId)?.[state === 'suggested' || state === 'dismissed' ? state : 'commits'].push(commit)
    }
  }
  const parents = new Set(plan.tasks.map(({ parentId }) => parentId))
  for (const task of liveTasks(plan.tasks)) {
    const own = backing.get(task.id)
    if (own && (own.commits.length > 0 || !parents.has(task.id))) own.flag = flagOf(task, own.commits)
  }
  return backing
}

/** Something that usually changes with the files of a real change, and did not. */
export interface MissedFile {
  /** A glob, for a kind of new file. */
  path: string
  reason: string
}

export interface Omissions {
  /** A hash of the change that they were found for. */
  of: string
  files: MissedFile[]
}
