import { lastGateSettled } from '@/lib/engine/gates/standing'
import { isBlank } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { isStarted, needsReason, STATUS_NAMES, STEP_NAMES, stepsDoneOf, type Task, type TaskStatus } from './task'

export function liveTask(plan: Plan, id: string): Task {
  const task = plan.tasks.find((each) => each.id === id) ?? refuse('not_found', 'This plan has no such task.')
  if (task.retired) refuse('conflict', `${task.label} was retired when its criterion was dropped, so it cannot change.`)
  return task
}

export function requireMayStart(plan: Plan, what: string): void {
  if (!lastGateSettled(plan))
    refuse('conflict', `The gate Deliver → Complete is due again. Pass it before starting ${what}.`)
}

export function markTask(turn: Turn, task: Task, status: TaskStatus, reason = ''): void {
  const name = STATUS_NAMES[status].toLowerCase()
  if (needsReason(status) && isBlank(reason))
    refuse('invalid', `Say why ${task.label} is ${name}.`, { field: 'reason' })
  if (isStarted(status) && !isStarted(task.status)) requireMayStart(turn.plan, task.label)
  const statusReason = needsReason(status) ? reason.trim() : null
  if (task.status === status && task.statusReason === statusReason) return
  const details = { taskId: task.id, label: task.label, from: task.status, to: status, reason: statusReason }
  // A task that is taken up again has a step left to tick.
  if (status === 'not-started') delete task.stepsDone
  else if (status === 'in-progress') task.stepsDone = Math.min(stepsDoneOf(task), STEP_NAMES.length - 1)
  else if (task.status === 'completed') task.stepsDone = STEP_NAMES.length
  Object.assign(task, { status, statusReason })
  record(turn, 'task.status-set', `marked ${task.label} as ${name}`, details)
}
