import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import { sharedFiles } from './rounds'
import { liveTasks, PRIORITIES, type Task } from './task'
import { graphOf, type TaskGraph } from './task-graph'
import { claimantOf } from './work-rule'

/**
 * The ready task that this person should take: their own before anyone's, then one that shares no file with work under
 * way, then by priority and the critical path. A task of someone who can no longer work on it is free again.
 */
export function nextTask(
  plan: Plan,
  { id: personId, tokenId }: Person,
  memberIds: string[],
  graph: TaskGraph = graphOf(plan),
): Task | undefined {
  const tasks = liveTasks(plan.tasks)
  const isMine = (task: Task): boolean => task.assignee?.id === personId && (claimantOf(task) ?? tokenId) === tokenId
  const free = tasks.filter(
    (task) => graph.ready.has(task.id) && (!task.assignee || isMine(task) || !memberIds.includes(task.assignee.id)),
  )
  const underWay = new Set(tasks.filter((task) => task.status === 'in-progress' && !isMine(task)))
  const clashing = new Set(
    sharedFiles([...free, ...underWay]).flatMap((shared) =>
      shared.tasks.some((task) => underWay.has(task)) ? shared.tasks : [],
    ),
  )
  const by = (a: Task, b: Task, holds: (task: Task) => boolean): number => Number(holds(b)) - Number(holds(a))
  return free.sort(
    (a, b) =>
      by(a, b, isMine) ||
      by(a, b, (task) => !clashing.has(task)) ||
      PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
      by(a, b, ({ id }) => graph.critical.has(id)),
  )[0]
}

/** The task that `claimNextTask` gave out under this id, for as long as it has not changed hands. */
export function claimedTask(plan: Plan, claimId: string): Task | undefined {
  return plan.tasks.find(({ assignment }) => assignment?.id === claimId)
}

/** The task that this token has claimed and is still at work on. */
export function taskInHand(plan: Plan, { tokenId }: Person): Task | undefined {
  if (tokenId === undefined) return undefined
  return liveTasks(plan.tasks).find((task) => task.status === 'in-progress' && claimantOf(task) === tokenId)
}
