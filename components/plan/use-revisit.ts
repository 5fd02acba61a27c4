import { useQueryState } from 'nuqs'
import type { GateId } from '@/lib/engine/gates/gate'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { usePlan } from './plan-context'

/** The phases that can be revisited, and the way back to one, which `RevisitDialog` asks about first. */
export function useRevisit(): { phases: GateId[]; revisit: (phase: GateId) => void } {
  const [, ask] = useQueryState('revisit')
  const { plan } = usePlan()
  return {
    phases: gatesInReach(plan).filter((gate) => plan.gates[gate].status !== 'pending'),
    revisit: (phase) => void ask(phase),
  }
}
