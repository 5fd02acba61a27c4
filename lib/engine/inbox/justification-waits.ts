import { GATE_RULES } from '@/lib/engine/gates/gate'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Wait } from './wait'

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
