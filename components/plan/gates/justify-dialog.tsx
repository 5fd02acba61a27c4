import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { GATE_RULES, type GateId } from '@/lib/engine/gates/gate'
import type { Plan } from '@/lib/engine/plan/plan'

export function justificationKey(plan: Plan, gate: GateId): string {
  return `justification:${plan.id}:${gate}`
}

/** It opens on what was last typed here, or else on the reason that this person last sent for the gate. */
export function JustifyDialog({ gate, onClose }: { gate: GateId; onClose: () => void }): ReactNode {
  const { plan, me, send } = usePlan()
  const keptAs = justificationKey(plan, gate)
  const earlier = plan.justifications.findLast((each) => each.gate === gate && each.author.id === me.id)
  return (
    <ReasonDialog
      title={`Ask to override the ${GATE_RULES[gate].name}`}
      description="Say why the plan is sound although it has not passed this check, or how you verified it yourself. A teammate decides, and the reason stays on the plan."

      initial={earlier?.reason}
      keptAs={keptAs}
      submitLabel="Send for approval"
      onSubmit={(reason) => send({ type: 'justify', gate, reason }, { keptAs, quiet: true })}
      onClose={onClose}
    />
  )
}
