import { TIER_NAMES } from '@/lib/engine/artifacts/delivery'
import { patternsFoundCount } from '@/lib/engine/assessment/external-research'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { asksAboutDomain, openConflicts } from '@/lib/engine/discover/scope-commands'
import type { GateId } from '@/lib/engine/gates/gate'
import { assess } from './assess'
import type { Plan } from './plan'

const NON_SOFTWARE = 'This does not look like a software change, so the repository will have little to say about it.'

function smartReasons(plan: Plan, phase: GateId): string[] {
  const gaps = plan.scope?.learningGaps.length ?? 0
  const patterns = plan.research ? patternsFoundCount(plan.research) : 0
  const risk = assessRisk(plan.research, plan.design).level
  const assessment = assess(plan)
  const novelty = assessment?.complexity.dimensions.find(({ dimension }) => dimension === 'novelty')
  const preference = plan.delivery?.tierPreference

  const manyGaps = gaps >= 3 && `The team has saved no learnings on ${gaps} of the subjects that this touches.`
  const riskyAndNew =
    (risk === 'HIGH' || risk === 'CRITICAL') &&
    patterns < 3 &&
    `The risk is ${risk.toLowerCase()}, and the code has fewer than 3 patterns to follow.`
  const reasons: Record<GateId, (string | false)[]> = {
    discover: [manyGaps, openConflicts(plan.scope).length > 0 && 'Some requirements contradict each other.'],
    define: [patterns === 0 && 'No code in the repository does anything like this.', riskyAndNew],
    develop: [
      assessment?.complexity.level === 'VERY_HIGH' && 'The complexity is very high.',
      riskyAndNew,
      manyGaps,
      novelty?.score === 3 && 'This is a new pattern in an unknown domain.',
    ],
    deliver: [
      assessment?.tier.tier === 'deep' && 'This is a deep plan.',
      risk === 'CRITICAL' && 'The risk is critical.',
      !!preference &&
        preference !== assessment?.tier.tier &&
        `A ${TIER_NAMES[preference]} plan was preferred, but the risk calls for more depth.`,
    ],
  }
  return reasons[phase].filter((reason) => reason !== false)
}

/** Why the plan pauses after this phase's gate. Empty when it moves straight on. */
export function pauseReasons(plan: Plan, phase: GateId): string[] {
  const inEveryMode = phase === 'discover' && asksAboutDomain(plan) ? [NON_SOFTWARE] : []
  if (plan.mode === 'autopilot' || plan.pace === 'speed') return inEveryMode
  const reasons = [...inEveryMode, ...smartReasons(plan, phase)]
  return plan.mode === 'detailed' && reasons.length === 0 ? ['This plan is set to pause after every check.'] : reasons
}
