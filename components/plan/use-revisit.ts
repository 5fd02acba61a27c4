import { useRouter } from 'next/navigation'
import { paths } from '@/lib/client/paths'
import type { GateId } from '@/lib/engine/gates/gate'
import { gatesInReach } from '@/lib/engine/gates/standing'
import { usePlan } from './plan-context'

/** The phases that can be revisited, and the way back to one. */
export function useRevisit(): { phases: GateId[]; revisit: (phase: GateId) => void } {
  const { plan, workspace, send } = usePlan()
  const router = useRouter()
  return {
    phases: gatesInReach(plan).filter((gate) => plan.gates[gate].status !== 'pending'),
    revisit(phase) {
      void send({ type: 'revisit', phase }).then((refusal) => {
        if (!refusal) router.push(paths.plan(workspace, plan.key))
      })
    },
  }
}
