import type { Plan } from '@/lib/engine/plan/plan'
import { sharedFiles } from './rounds'
import { liveTasks, PRIORITIES, type Task } from './task'
import { graphOf, type TaskGraph } from './task-graph'

/**
 * The ready task that this person should take: their own before anyone's, then one that shares no file with work under
 * way, then by priority and the critical path. A task of someone who can no longer work on it is free again.
 */
export function nextTask(
  plan: Plan,
  personId: string,
  memberIds: string[],
  graph: TaskGraph = graphOf(plan),
): Task | undefined {
  const tasks = liveTasks(plan.tasks)
  const free = tasks.filter(
    ({ id, assignee }) =>
      graph.ready.has(id) && (!assignee || assignee.id === personId || !memberIds.includes(assignee.id)),
  )
  const underWay = new Set(
    tasks.filter(({ status, assignee }) => status === 'in-progress' && assignee?.id !== personId),
  )
  const clashing = new Set(
    sharedFiles([...free, ...underWay]).flatMap((shared) =>
      shared.tasks.some((task) => underWay.has(task)) ? shared.tasks : [],
    ),
  )
  const by = (a: Task, b: Task, holds: (task: Task) => boolean): number => Number(holds(b)) - Number(holds(a))
  return free.sort(
    (a, b) =>
      by(a, b, ({ assignee }) => assignee?.id === personId) ||
      by(a, b, (task) => !clashing.has(task)) ||
      PRIORITIES.indexOf(a.priority) - PRIORITIES.indexOf(b.priority) ||
      by(a, b, ({ id }) => graph.critical.has(id)),
  )[0]
}

/** The task that `claimNextTask` gave out under this id, for as long as it has not changed hands. */
export function claimedTask(plan: Plan, claimId: string): Task | undefined {
  return plan.tasks.find(({ assignment }) => assignment?.id === claimId)
}
