import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { personActing, record, type Handlers } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { liveTask, markTask } from '@/lib/engine/tasks/mark-task'
import { STATUS_NAMES, TASK_STATUSES } from '@/lib/engine/tasks/task'
import { outOfOrderSchema } from '@/lib/engine/tasks/work-commands'
import { branchOf } from './publishing'
import { markingOf } from './take-statuses'

export const publishCommandSchemas = [
  z.object({ type: z.literal('publish'), pullRequest: z.boolean().optional() }),
  z.object({ type: z.literal('cancelPublish') }),
  z.object({
    type: z.literal('settleStatus'),
    taskId: idSchema,
    /** The repository's status, as the person saw it. */
    status: z.enum(TASK_STATUSES),
    accept: z.boolean(),
    outOfOrder: outOfOrderSchema,
  }),
] as const

/** A plan's last ticks are published once it is done. */
export function outlastsEnding(type: string): boolean {
  return type === 'publish' || type === 'cancelPublish'
}

export const publishHandlers: Handlers<typeof publishCommandSchemas> = {
  publish(turn, { pullRequest }) {
    const { plan } = turn
    if (plan.publishing.job) return
    if (pullRequest) plan.publishing.pullRequest = { failure: null }
    else delete plan.publishing.pullRequest
    if (!plan.scope) refuse('conflict', 'There is nothing to publish yet. Wait for the Scope’s draft.')
    const id = turn.newId()
    plan.publishing.job = { id, by: personActing(turn), step: 'waiting', isRetry: false }
    plan.publishing.failure = null
    turn.jobs.push({ name: 'publish-plan', jobId: id })
    record(turn, 'publish.requested', `asked to publish the plan to ${branchOf(plan)}`)
  },

  cancelPublish(turn) {
    if (!turn.plan.publishing.job) return
    turn.plan.publishing.job = null
    delete turn.plan.publishing.pullRequest
    record(turn, 'publish.cancelled', 'cancelled the publish')
  },

  settleStatus(turn, { taskId, status, accept, outOfOrder }) {
    const { publishing } = turn.plan
    const task = liveTask(turn.plan, taskId)
    const held = publishing.heldStatuses.find((each) => each.taskId === taskId && each.status === status)
    if (!held) refuse('stale', `${task.label} has changed since you looked. Have another look.`)
    publishing.heldStatuses = publishing.heldStatuses.filter((other) => other !== held)
    const summary = `kept ${task.label} as ${STATUS_NAMES[task.status].toLowerCase()}, unlike ${held.branch}`
    if (accept) markTask(turn, task, { ...markingOf(held), outOfOrder })
    else record(turn, 'repository-status.refused', summary, { ...held })
  },
}
