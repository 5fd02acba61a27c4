import type { ReactNode } from 'react'
import { usePlan } from '@/components/plan/plan-context'
import { Button } from '@/components/ui/button'
import { enforcementOf, type GateId } from '@/lib/engine/gates/gate'
import { hasFailed } from '@/lib/engine/gates/standing'

/** The way past a check that holds the plan up: a plain skip or, once one that must pass has failed, an override. */
export function WayPast({ gate, onOverride }: { gate: GateId; onOverride: () => void }): ReactNode {
  const { plan, rules, send } = usePlan()
  const enforcement = enforcementOf(gate, rules.policy)
  if (enforcement !== 'mandatory') {
    return (
      <Button variant="ghost" onClick={() => void send({ type: 'skipGate', gate })}>
        {enforcement === 'advisory' ? 'Skip this check' : 'Skip with a warning'}
      </Button>
    )
  }
  return (
    hasFailed(plan, gate, rules.policy) && (
      <Button variant="ghost" onClick={onOverride}>
        Ask to override this check
      </Button>
    )
  )
}
