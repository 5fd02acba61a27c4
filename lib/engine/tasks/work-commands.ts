import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import type { Person } from '@/lib/engine/plan/plan'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { liveTask, markTask, requireMayStart } from './mark-task'
import { claimedTask, nextTask } from './next-task'
import { isFinished, liveTasks, STEP_NAMES, stepsDoneOf, type Task } from './task'

export const workCommandSchemas = [
  z.object({ type: z.literal('assignTask'), taskId: idSchema, assigneeId: idSchema.nullable() }),
  /** The claimant makes up `claimId`, and finds the task by it with `claimedTask`. */
  z.object({ type: z.literal('claimNextTask'), claimId: idSchema }),
  z.object({ type: z.literal('tickStep'), taskId: idSchema, step: z.enum(STEP_NAMES), done: z.boolean() }),
] as const

function give(turn: Turn, task: Task, { id, name }: Person, assignmentId = turn.newId()): void {
  const by = personActing(turn)
  const details = { taskId: task.id, label: task.label, from: task.assignee?.id ?? null, to: id }
  task.assignee = { id, name }
  task.assignment = { id: assignmentId, by }
  record(turn, 'task.assigned', by.id === id ? `took ${task.label}` : `assigned ${task.label} to ${name}`, details)
}

export const workHandlers: Handlers<typeof workCommandSchemas> = {
  assignTask(turn, { taskId, assigneeId }) {
    const task = liveTask(turn.plan, taskId)
    if ((task.assignee?.id ?? null) === assigneeId) return
    if (assigneeId === null) {
      record(turn, 'task.unassigned', `left ${task.label} unassigned`, {
        taskId,
        label: task.label,
        from: task.assignee?.id,
      })
      delete task.assignee
      delete task.assignment
      return
    }
    const assignee = turn.approvers.find(({ id }) => id === assigneeId)
    if (!assignee)
      refuse('invalid', 'A task can go only to a member, an admin or an owner of this workspace.', {
        field: 'assigneeId',
      })
    give(turn, task, assignee)
  },

  claimNextTask(turn, { claimId }) {
    const { plan } = turn
    const person = personActing(turn)
    const earlier = claimedTask(plan, claimId)
    if (earlier?.assignee?.id === person.id) return
    if (earlier) refuse('conflict', 'Someone else has used that claim id. Send a new one.', { field: 'claimId' })
    const tasks = liveTasks(plan.tasks)
    if (tasks.length === 0) refuse('conflict', 'This plan has no tasks yet. Create them first.')
    if (tasks.every(({ status }) => isFinished(status))) refuse('conflict', 'Every task of this plan is done.')
    requireMayStart(plan, 'a task')
    const task = nextTask(plan, person.id, turn.approverIds)
    if (!task)
      refuse(
        'conflict',
        'No task is free: the rest are taken, blocked, or wait for others. Try again once one is done.',
      )
    give(turn, task, person, claimId)
    markTask(turn, task, 'in-progress')
  },

  /** Steps go in order: ticking one ticks those before it, and clearing one clears those after. */
  tickStep(turn, { taskId, step, done }) {
    const task = liveTask(turn.plan, taskId)
    const index = STEP_NAMES.indexOf(step)
    if (done === stepsDoneOf(task) > index) return
    const steps = done ? index + 1 : index
    record(turn, 'task.step-set', `${done ? 'ticked' : 'cleared'} ${step} of ${task.label}`, {
      taskId,
      label: task.label,
      step,
      done,
    })
    if (done && !task.assignee) give(turn, task, personActing(turn))
    if (steps === STEP_NAMES.length && task.status !== 'for-review') markTask(turn, task, 'completed')
    else if (task.status === 'completed' || (done && task.status !== 'for-review')) markTask(turn, task, 'in-progress')
    task.stepsDone = steps
  },
}
