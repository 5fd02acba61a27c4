import { z } from 'zod'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import type { Generated } from './design'
import { RISK_LEVELS } from './research'

export const PLAN_TIERS = ['fast', 'standard', 'deep'] as const
export type PlanTier = (typeof PLAN_TIERS)[number]

/** People know the tier as the plan's depth. A "fast" plan would be taken for a quick one. */
export const TIER_NAMES: Record<PlanTier, string> = { fast: 'light', standard: 'standard', deep: 'deep' }

const riskRowSchema = z.object({
  id: idSchema,
  risk: typedText('A risk', LIMITS.lineCharacters),
  impact: z.enum(RISK_LEVELS),
  mitigation: typedText('A mitigation'),
  /** The units that mitigate it. */
  unitIds: z.array(idSchema).max(LIMITS.units),
})
export type RiskRow = z.infer<typeof riskRowSchema>

export const deliveryFields = {
  overview: typedText('The overview'),
  tierPreference: z.enum(PLAN_TIERS).nullable(),
  risks: z.array(riskRowSchema).max(100),
  /** Markdown, shown in a deep plan: flags, monitoring, data migration, rollback, performance baseline. */
  operations: typedText('The operational notes'),
}

/** What the repository says of the planned files, for the risk table. */
export interface Hazards {
  /** Files that many others import, the most imported first. */
  shared: { path: string; importers: number }[]
  untested: string[]
}

/** What Deliver adds to the Design. People know it as "the Plan"; here that word means the whole record. */
export interface Delivery extends z.infer<z.ZodObject<typeof deliveryFields>> {
  generated?: Generated
  hazards?: Hazards
}
