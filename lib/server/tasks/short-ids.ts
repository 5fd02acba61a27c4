import type { Plan } from '@/lib/engine/plan/plan'
import type { CommitLink } from '@/lib/engine/tasks/commits'
import { pathsOfTask } from '@/lib/engine/tasks/rounds'
import { liveTasks, type Task } from '@/lib/engine/tasks/task'
import { coversPath } from '@/lib/grounding/verify/planned-work'
import { namedTasks, planKeysIn } from './named-tasks'
import { plannedPaths } from './own-commits'

const SHORT_ID = /(?<![\w.]|\d{4}-\d\d-\d\d-\d{3,}-)T\d{2,}[a-z]*(?!\w)/gi

/** How well a commit's files fit a task. */
const FIT = { none: 0, plan: 1, task: 2, test: 3 }

export interface Mentioning {
  words: string
  branch: string
  paths: string[]
}

/** A plan's claim to a short id, such as T01, in one commit. */
export interface Bid {
  key: string
  shortId: string
  taskId: string
  fit: number
}

export function shortIdsIn(words: string): string[] {
  return [...new Set(words.toUpperCase().match(SHORT_ID))]
}

function fitOf(plan: Plan, task: Task, paths: string[]): number {
  const touches = (planned: string[]): boolean => paths.some((path) => coversPath(planned, path))
  if (task.test !== null && paths.includes(task.test)) return FIT.test
  if (touches(pathsOfTask(task))) return FIT.task
  return touches(plannedPaths(plan)) ? FIT.plan : FIT.none
}

/** The plans that a commit names, in its message or else by its branch. */
export function keysOf({ words, branch }: Mentioning): string[] {
  const said = planKeysIn(words)
  return said.length > 0 ? said : planKeysIn(branch)
}

/** A commit that names only other plans is theirs. */
export function bidsOf(plan: Plan, commit: Mentioning): Bid[] {
  const keys = keysOf(commit)
  if (keys.length > 0 && !keys.includes(plan.key)) return []
  return shortIdsIn(commit.words).flatMap((shortId) =>
    namedTasks(`${plan.key}-${shortId}`, plan.key, liveTasks(plan.tasks)).map((task) => ({
      key: plan.key,
      shortId,
      taskId: task.id,
      fit: fitOf(plan, task, commit.paths),
    })),
  )
}

/**
 * Every plan has a T01, so a short id backs a task only where the plan's id or the commit's files leave no doubt.
 * Where some doubt is left, the commit is suggested. `bids` are those of all plans.
 */
export function shortLinks(plan: Plan, commit: Mentioning, bids: Bid[]): CommitLink[] {
  // Beside a full id, a short one is often only talk of another task.
  const isAside = namedTasks(commit.words, plan.key, plan.tasks).length > 0
  return bidsOf(plan, commit).flatMap(({ shortId, taskId, fit }): CommitLink[] => {
    const rivals = bids.filter((bid) => bid.key !== plan.key && bid.shortId === shortId).map((bid) => bid.fit)
    if (rivals.some((theirs) => theirs > fit) || (fit === FIT.none && (isAside || rivals.length > 0))) return []
    const needed = isAside || rivals.length > 0 ? FIT.task : keysOf(commit).length === 1 ? FIT.none : FIT.plan
    return [{ taskId, state: fit >= needed && !rivals.includes(fit) ? 'named' : 'suggested' }]
  })
}
