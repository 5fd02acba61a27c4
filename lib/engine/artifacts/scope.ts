import { z } from 'zod'
import type { RelatedPlan } from '@/lib/engine/discover/related-plan'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'

export const criterionSchema = z.object({ id: idSchema, text: typedText('A criterion', LIMITS.lineCharacters) })
export type Criterion = z.infer<typeof criterionSchema>

export const criteriaSchema = z
  .array(criterionSchema)
  .max(LIMITS.tasks)
  .refine(
    (criteria) => new Set(criteria.map(({ id }) => id)).size === criteria.length,
    'Each criterion needs its own id.',
  )

export const scopeFields = {
  problem: typedText('The problem'),
  intendedBehavior: typedText('The intended behavior'),
  successCriteria: criteriaSchema,
  additionalContext: typedText('The additional context'),
  domain: z.enum(['software', 'non-software']),
}

export interface Learning {
  path: string
  title: string
  summary: string
  domain: string
  relevance: 'HIGH' | 'MEDIUM'
  /** The plan that saved it, while its file is not in the repository. */
  savedIn?: string
}

export interface LearningGap {
  domain: string
  followUp: string
}

export interface Requirement {
  path: string
  title: string
  excerpt: string
}

export interface RequirementConflict {
  paths: [string, string]
  reason: string
  /** Null when the draft found it. */
  flaggedBy: string | null
  /** A member's word on which of the two holds, or that both do. */
  settled: { decision: string; by: string } | null
}

export interface Scope extends z.infer<z.ZodObject<typeof scopeFields>> {
  learnings: Learning[]
  learningGaps: LearningGap[]
  requirements: Requirement[]
  conflicts?: RequirementConflict[]
  relatedPlans?: RelatedPlan[]
  /** What the draft had to leave out, such as a malformed learning. */
  warnings: string[]
}
