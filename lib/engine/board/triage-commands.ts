import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { record, type Handlers } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { ownerOf } from './owner'
import { PLAN_PRIORITIES } from './priority'
import { dayInWords, targetDateSchema } from './target-date'

/** Who answers for a plan, how much it matters and when it is wanted. No gate or approval reads these. */
export const triageCommandSchemas = [
  z.object({ type: z.literal('setOwner'), ownerId: idSchema.nullable() }),
  z.object({ type: z.literal('setPriority'), priority: z.enum(PLAN_PRIORITIES) }),
  z.object({ type: z.literal('setTargetDate'), targetDate: targetDateSchema.nullable() }),
] as const

export const triageHandlers: Handlers<typeof triageCommandSchemas> = {
  setOwner(turn, { ownerId: to }) {
    const { plan, approvers, actor } = turn
    const owner = ownerOf({ ownerId: to }, approvers)
    if (to !== null && !owner) refuse('invalid', 'Only a member of this workspace can own a plan. A viewer cannot.')
    const from = plan.ownerId
    if (to === from) return
    plan.ownerId = to
    if (owner && actor && owner.id !== actor.id) plan.ownerGiven = { id: turn.newId(), by: actor }
    else delete plan.ownerGiven
    const isTaken = to === actor?.id && !turn.viaToken
    const given = owner ? `made ${owner.name} the owner of the plan` : 'left the plan without an owner'
    record(turn, 'plan.owner-changed', isTaken ? 'became the owner of the plan' : given, { from, to })
  },

  setPriority(turn, { priority: to }) {
    const from = turn.plan.priority
    if (to === from) return
    turn.plan.priority = to
    const summary = to === 'none' ? 'removed the plan’s priority' : `set the plan’s priority to ${to}`
    record(turn, 'plan.priority-changed', summary, { from, to })
  },

  setTargetDate(turn, { targetDate: to }) {
    const from = turn.plan.targetDate
    if (to === from) return
    turn.plan.targetDate = to
    const summary = to === null ? 'removed the target date' : `set the target date to ${dayInWords(to)}`
    record(turn, 'plan.target-date-changed', summary, { from, to })
  },
}
