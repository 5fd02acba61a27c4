import { record, type Turn } from '@/lib/engine/plan/turn'
import { markTask, type Marking } from '@/lib/engine/tasks/mark-task'
import { prerequisitesOf } from '@/lib/engine/tasks/prerequisites'
import { STATUS_NAMES, type Task } from '@/lib/engine/tasks/task'
import { obstacleTo, openPrerequisites } from '@/lib/engine/tasks/work-rule'
import { waitingStatuses } from './held-statuses'
import type { RepositoryStatus } from './publishing'

export function markingOf({ status, branch, commit }: RepositoryStatus): Marking {
  return { status, reason: `Set on ${branch}, at ${commit.slice(0, 7)}.` }
}

export function foundInWords({ label }: Task, { status, branch }: RepositoryStatus): string {
  return `found ${label} ${STATUS_NAMES[status].toLowerCase()} on ${branch}`
}

/** Takes each status from the repository that the rule on tasks now lets through. It follows every command. */
export function takeWaitingStatuses(given: Turn): void {
  const turn = { ...given, actor: null }
  const { plan } = turn
  const waiting = new Map(waitingStatuses(plan).map(({ task, ...held }) => [task.id, held]))
  if (waiting.size === 0) return
  const order = prerequisitesOf(plan)
  const openBefore = openPrerequisites(order)
  const taken = new Set<string>()
  for (const task of order.tasks) {
    const held = waiting.get(task.id)
    if (!held || obstacleTo(plan, task, held, null, openBefore)) continue
    record(turn, 'repository-status.found', `${foundInWords(task, held)}, at ${held.commit.slice(0, 7)}`, { ...held })
    markTask(turn, task, markingOf(held), openBefore)
    taken.add(task.id)
  }
  plan.publishing.heldStatuses = plan.publishing.heldStatuses.filter(({ taskId }) => !taken.has(taskId))
}
