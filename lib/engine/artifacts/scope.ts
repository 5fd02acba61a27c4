import { z } from 'zod'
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
  intendedBehavior: typedText('The intended behaviour'),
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

export interface Scope extends z.infer<z.ZodObject<typeof scopeFields>> {
  learnings: Learning[]
  learningGaps: LearningGap[]
  requirements: Requirement[]
  /** What the draft had to leave out, such as a malformed learning. */
  warnings: string[]
}
