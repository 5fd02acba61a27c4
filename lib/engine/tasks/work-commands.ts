import { z } from 'zod'
import { idSchema, typedText } from '@/lib/engine/limits'
import { personActing, record, type Handlers } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { liveTask, markTask } from './mark-task'
import { claimedTask, nextTask, taskInHand } from './next-task'
import { isFinished, liveTasks, STEP_NAMES, stepsDoneOf, TASK_STATUSES, type Task, type TaskStatus } from './task'
import { holdOnWork } from './work-rule'

/** A person's answer to the refusal that earlier tasks are open. */
export const outOfOrderSchema = z.boolean().optional()

export const workCommandSchemas = [
  z.object({
    type: z.literal('setTaskStatus'),
    taskId: idSchema,
    status: z.enum(TASK_STATUSES),
    reason: typedText('A reason').optional(),
    outOfOrder: outOfOrderSchema,
  }),
  z.object({ type: z.literal('assignTask'), taskId: idSchema, assigneeId: idSchema.nullable() }),
  /**
   * The claimant makes up `claimId`, and finds the task by it with `claimedTask`. With `resume`, a token that has a task
   * in hand takes no other.
   */
  z.object({ type: z.literal('claimNextTask'), claimId: idSchema, resume: z.boolean().optional() }),
  z.object({
    type: z.literal('tickStep'),
    taskId: idSchema,
    step: z.enum(STEP_NAMES),
    done: z.boolean(),
    outOfOrder: outOfOrderSchema,
  }),
] as const

function statusAfterTick({ status }: Task, stepsDone: number, done: boolean): TaskStatus | undefined {
  if (status === 'for-review') return undefined
  if (stepsDone === STEP_NAMES.length) return 'completed'
  return done || status === 'completed' ? 'in-progress' : undefined
}

export const workHandlers: Handlers<typeof workCommandSchemas> = {
  setTaskStatus(turn, { taskId, status, reason, outOfOrder }) {
    markTask(turn, liveTask(turn.plan, taskId), { status, reason, outOfOrder })
  },

  assignTask(turn, { taskId, assigneeId }) {
    const task = liveTask(turn.plan, taskId)
    const holder = assigneeId === null ? null : turn.approvers.find(({ id }) => id === assigneeId)
    if (holder === undefined)
      refuse('invalid', 'A task can go only to a member, an admin or an owner of this workspace.', {
        field: 'assigneeId',
      })
    markTask(turn, task, { holder })
  },

  claimNextTask(turn, { claimId, resume }) {
    const { plan } = turn
    const person = personActing(turn)
    const earlier = claimedTask(plan, claimId)
    if (earlier?.assignee?.id === person.id || (resume && taskInHand(plan, person))) return
    if (earlier) refuse('conflict', 'Someone else has used that claim id. Send a new one.', { field: 'claimId' })
    const tasks = liveTasks(plan.tasks)
    if (tasks.length === 0) refuse('conflict', 'This plan has no tasks yet. Create them first.')
    if (tasks.every(({ status }) => isFinished(status))) refuse('conflict', 'Every task of this plan is done.')
    const task = nextTask(plan, person, turn.approverIds)
    if (!task)
      refuse(
        'conflict',
        holdOnWork(plan) ??
          'No task is free: the rest are taken, blocked, or wait for others. Try again once one is done.',
      )
    if (task.assignee && task.assignee.id !== person.id) markTask({ ...turn, actor: null }, task, { holder: null })
    markTask(turn, task, { status: 'in-progress', holder: person, claimId })
  },

  /** Steps go in order: ticking one ticks those before it, and clearing one clears those after. */
  tickStep(turn, { taskId, step, done, outOfOrder }) {
    const task = liveTask(turn.plan, taskId)
    const index = STEP_NAMES.indexOf(step)
    if (done === stepsDoneOf(task) > index) return
    const stepsDone = done ? index + 1 : index
    const details = { taskId, label: task.label, step, done }
    record(turn, 'task.step-set', `${done ? 'ticked' : 'cleared'} ${step} of ${task.label}`, details)
    markTask(turn, task, { status: statusAfterTick(task, stepsDone, done), stepsDone, outOfOrder })
  },
}
