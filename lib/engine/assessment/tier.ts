import { PLAN_TIERS, type PlanTier } from '@/lib/engine/artifacts/delivery'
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

export function assessTier(complexity: ComplexityLevel, risk: RiskLevel, preference: PlanTier | null): TierAssessment {
  const floor = FLOORS[risk]
  const atLeastFloor = (tier: PlanTier): PlanTier =>
    PLAN_TIERS.indexOf(tier) < PLAN_TIERS.indexOf(floor) ? floor : tier
  const recommended = atLeastFloor(BY_COMPLEXITY[complexity])
  const tier = atLeastFloor(preference ?? recommended)
  const notice =
    preference && preference !== tier
      ? `${risk} risk needs at least a ${floor} plan, so the preference for ${preference} was raised to ${floor}.`
      : null
  return { recommended, tier, floor, notice }
}
