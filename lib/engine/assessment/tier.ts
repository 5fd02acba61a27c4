import { PLAN_TIERS, TIER_NAMES, type PlanTier } from '@/lib/engine/artifacts/delivery'
import type { RiskLevel } from '@/lib/engine/artifacts/research'
import type { ComplexityLevel } from './complexity'

export interface TierAssessment {
  recommended: PlanTier
  tier: PlanTier
  /** The lowest tier that the risk allows. */
  floor: PlanTier
  /** Set when a preference below the floor was raised to it. */
  notice: string | null
}

const BY_COMPLEXITY: Record<ComplexityLevel, PlanTier> = {
  TRIVIAL: 'fast',
  LOW: 'fast',
  MEDIUM: 'standard',
  HIGH: 'deep',
  VERY_HIGH: 'deep',
}
const FLOORS: Record<RiskLevel, PlanTier> = { LOW: 'fast', MEDIUM: 'fast', HIGH: 'standard', CRITICAL: 'deep' }

/** What set the recommended tier: the complexity, unless the risk asks for more. */
export function whyTier(complexity: ComplexityLevel, risk: RiskLevel): string {
  const { recommended } = assessTier(complexity, risk, null)
  const cause = recommended === BY_COMPLEXITY[complexity] ? `${complexity} complexity` : `${risk} risk`
  return `The ${cause.toLowerCase().replace('_', ' ')} calls for a ${TIER_NAMES[recommended]} plan`
}

export function assessTier(complexity: ComplexityLevel, risk: RiskLevel, preference: PlanTier | null): TierAssessment {
  const floor = FLOORS[risk]
  const atLeastFloor = (tier: PlanTier): PlanTier =>
    PLAN_TIERS.indexOf(tier) < PLAN_TIERS.indexOf(floor) ? floor : tier
  const recommended = atLeastFloor(BY_COMPLEXITY[complexity])
  const tier = atLeastFloor(preference ?? recommended)
  const notice =
    preference && preference !== tier
      ? `A ${TIER_NAMES[preference]} plan was preferred, but ${risk.toLowerCase()} risk needs at least a ${TIER_NAMES[floor]} one.`
      : null
  return { recommended, tier, floor, notice }
}
