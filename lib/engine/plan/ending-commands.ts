import { z } from 'zod'
import { GATES } from '@/lib/engine/gates/gate'
import { makeDue, voidJustifications } from '@/lib/engine/gates/reopen'
import { lastGateSettled } from '@/lib/engine/gates/standing'
import { isBlank, typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { openWork } from '@/lib/engine/tasks/actual-work'
import { ENDINGS, type PlanStatus } from './plan'
import { record, type Handlers, type Turn } from './turn'

export const endingCommandSchemas = [
  z.object({ type: z.literal('end'), as: z.enum(ENDINGS), reason: typedText('A reason').default('') }),
  z.object({ type: z.literal('reopen') }),
] as const

export function endPlan(turn: Turn, as: Exclude<PlanStatus, 'open'>, reason: string): void {
  const { plan } = turn
  for (const gate of GATES) if (plan.gates[gate].status === 'running') makeDue(turn, gate, 'cancelled')
  plan.status = as
  plan.endReason = isBlank(reason) ? null : reason
  plan.advancing = false
  record(turn, 'plan.ended', `marked the plan as ${as}`, { as, reason })
  voidJustifications(turn, 'the plan has ended', ({ status }) => status === 'pending')
}

export function reopenPlan(turn: Turn, summary: string): void {
  turn.plan.status = 'open'
  turn.plan.endReason = null
  record(turn, 'plan.reopened', summary)
}

export const endingHandlers: Handlers<typeof endingCommandSchemas> = {
  end(turn, { as, reason }) {
    const { plan } = turn
    if (as === 'done' && (plan.phase !== 'complete' || !lastGateSettled(plan))) {
      refuse(
        'conflict',
        'Only a plan that has passed its Final check can be done. You can abandon or archive this one.',
      )
    }
    if (as === 'abandoned' && isBlank(reason))
      refuse('invalid', 'Say why the plan is abandoned, for whoever finds it later.')
    const open = as === 'done' ? openWork(plan) : []
    const early = open.length > 0 ? ['It was closed before all of its work was merged.', ...open] : []
    endPlan(turn, as, [reason, ...early].join(' ').trim())
  },

  reopen(turn) {
    if (turn.plan.status !== 'open') reopenPlan(turn, 'reopened the plan')
  },
}
