import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { assessTier } from '@/lib/engine/assessment/tier'
import type { Plan } from './plan'

export interface Assessment {
  risk: ReturnType<typeof assessRisk>
  complexity: ReturnType<typeof assessComplexity>
  tier: ReturnType<typeof assessTier>
}

/** Risk, complexity and tier follow from the artifacts, so they are never stored. Null until there is a Design. */
export function assess({ research, design, delivery }: Plan): Assessment | null {
  if (!design) return null
  const risk = assessRisk(research, design)
  const complexity = assessComplexity(research, design)
  return { risk, complexity, tier: assessTier(complexity.level, risk.level, delivery?.tierPreference ?? null) }
}
