import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { ReasonDialog } from '@/components/ui/reason-dialog'
import { GATE_RULES, type GateId } from '@/lib/engine/gates/gate'

export function JustifyDialog({
  gate,
  initial,
  onClose,
}: {
  gate: GateId
  initial?: string
  onClose: () => void
}): ReactNode {
  const { send } = usePlan()
  return (
    <ReasonDialog
      title={`Ask to skip ${GATE_RULES[gate].name}`}
      description="Say why the plan is sound without this check, or how you verified it yourself. A teammate decides, and the reason stays on the plan."
      label="Justification"
      initial={initial}
      submitLabel="Send for approval"
      onSubmit={(reason) => send({ type: 'justify', gate, reason }, { quiet: true })}
      onClose={onClose}
    />
  )
}
