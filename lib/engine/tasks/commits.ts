import { liveTasks, type Task } from './task'

export interface CommitLink {
  taskId: string
  /** `named`: the message has the task's id. The others: it may be the task's, and what a person said to that. */
  state: 'named' | 'suggested' | 'accepted' | 'dismissed'
}

/** A commit with code, on some branch, that has to do with a task of the plan. */
export interface PlanCommit {
  id: string
  subject: string
  author: string
  /** When it was written, which a rebase does not change. */
  at: string
  /** The repository's own branch once it is there, and else one that holds it. */
  branch: string
  links: CommitLink[]
  /** The first of the files that it changes and that the plan does not have. */
  outside: string[]
  outsideCount: number
}

export interface Backing {
  /** Commits that name the task, or that someone accepted for it. */
  commits: PlanCommit[]
  suggested: PlanCommit[]
  dismissed: PlanCommit[]
  flag: 'tick-without-code' | 'code-without-tick' | null
}

export function backs({ state }: CommitLink): boolean {
  return state === 'named' || state === 'accepted'
}

function flagOf({ status, arrivedDone }: Task, hasCode: boolean): Backing['flag'] {
  if (status === 'completed') return hasCode || arrivedDone ? null : 'tick-without-code'
  // Handing a task in for review already says that its code is there.
  return hasCode && status !== 'for-review' ? 'code-without-tick' : null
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
    if (own && (own.commits.length > 0 || !parents.has(task.id))) own.flag = flagOf(task, own.commits.length > 0)
  }
  return backing
}

/** The commits that back a task and also change files that the plan does not have. */
export function commitsOutside(plan: { commits: PlanCommit[] }): PlanCommit[] {
  return plan.commits.filter(({ links, outsideCount }) => outsideCount > 0 && links.some(backs))
}
