import type { Plan } from '@/lib/engine/plan/plan'
import { leaseOf, type Lease } from './leases'
import { liveTasks, stepsDoneOf, type Task } from './task'
import { graphOf } from './task-graph'
import { holdOnWork } from './work-rule'

/** Enough of a task for a list across plans. */
export interface AssignedTask extends Pick<Task, 'id' | 'label' | 'title' | 'status' | 'statusReason' | 'priority'> {
  stepsDone: number
  isReady: boolean
  isCritical: boolean
  /** The labels of the first unfinished tasks that it waits for. */
  waitsFor: string[]
  waitCount: number
  /** No task of its plan may move now. */
  isHeld: boolean
  lease: Lease | null
}

const MOST_NAMED = 2

/** The tasks of an open plan, by their assignee's id. */
export function assignedTasks(plan: Plan): Map<string, AssignedTask[]> {
  const byPerson = new Map<string, AssignedTask[]>()
  const tasks = liveTasks(plan.tasks)
  if (plan.status !== 'open' || !tasks.some(({ assignee }) => assignee)) return byPerson
  const graph = graphOf(plan)
  const isHeld = holdOnWork(plan) !== null
  for (const task of tasks) {
    const { id, label, title, status, statusReason, priority, assignee } = task
    if (!assignee) continue
    const waitsFor = graph.openBefore(task)
    const theirs = byPerson.get(assignee.id) ?? []
    theirs.push({
      id,
      label,
      title,
      status,
      statusReason,
      priority,
      stepsDone: stepsDoneOf(task),
      isReady: graph.ready.has(id),
      isCritical: graph.critical.has(id),
      waitsFor: waitsFor.slice(0, MOST_NAMED).map((other) => other.label),
      waitCount: waitsFor.length,
      isHeld,
      lease: leaseOf(plan, task),
    })
    byPerson.set(assignee.id, theirs)
  }
  return byPerson
}
