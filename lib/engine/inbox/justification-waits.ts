import { GATE_RULES, GATES } from '@/lib/engine/gates/gate'
import { lapsedJustification } from '@/lib/engine/gates/standing'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Wait, WaitRules } from './wait'

export function justificationWaits(plan: Plan): Wait[] {
  return plan.justifications
    .filter(({ status }) => status === 'pending')
    .map(({ id, author, gate }) => ({
      kind: 'justification',
      id,
      on: { anyMemberBut: [author.id], lastResort: plan.createdBy.id },
      by: author,
      summary: `asked to skip ${GATE_RULES[gate].name}`,
    }))
}

/** A rejection is told to the author, and a voiding to whoever approved it too. */
export function lapsedJustificationWaits(plan: Plan, { policy }: WaitRules): Wait[] {
  return GATES.flatMap((gate) => lapsedJustification(plan, gate, policy) ?? []).map(
    ({ id, gate, author, status, decision }) => ({
      kind: 'lapsed-justification',
      id,
      on: status === 'void' && decision ? [author.id, decision.by.id] : [author.id],
      by: status === 'void' ? null : (decision?.by ?? null),
      summary: `${status === 'void' ? 'voided' : 'rejected'} ${author.name}’s justification for ${GATE_RULES[gate].name}`,
    }),
  )
}
