import { decide } from '@/lib/engine/plan/decide'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommandContext } from '@/lib/engine/plan/turn'
import { GATES, type GateId, type Justification } from './gate'

interface Losses {
  gates: GateId[]
  /** As they stand now. */
  justifications: Justification[]
  holdsTasks: boolean
}

/** What a revisit would undo. It is found by making one on a copy, so that the warning cannot differ from the deed. */
export function lossesOfRevisit(plan: Plan, phase: GateId, given: Omit<CommandContext, 'now' | 'newId'>): Losses {
  const result = decide(plan, { type: 'revisit', phase }, { ...given, now: plan.updatedAt, newId: () => '' })
  const after = result.ok ? result.value.plan : plan
  return {
    gates: GATES.filter((gate) => after.gates[gate].status !== plan.gates[gate].status),
    justifications: plan.justifications.filter(({ status }, index) => after.justifications[index]?.status !== status),
    holdsTasks: after.tasks.length > 0 && after.phase !== plan.phase,
  }
}
