import { z } from 'zod'
import { LIMITS, requiredText, typedText } from '@/lib/engine/limits'

export const LEARNING_INDEX = 'docs/learn/index.md'
export const LEARNING_KINDS = ['decision', 'pattern', 'gotcha', 'workflow'] as const
export const APPLICABILITIES = ['DIRECT', 'RECOMMENDED', 'CONTEXTUAL', 'HISTORICAL', 'INFORMATIONAL'] as const

const WORD_CHARACTERS = 60
const MOST_TAGS = 12

export const learningSchema = z.object({
  kind: z.enum(LEARNING_KINDS),
  title: requiredText('A title', LIMITS.titleCharacters).trim(),
  summary: requiredText('A summary', LIMITS.lineCharacters).trim(),
  domain: requiredText('A domain', WORD_CHARACTERS).trim().toLowerCase(),
  tags: z
    .array(requiredText('A tag', WORD_CHARACTERS).trim().toLowerCase())
    .max(MOST_TAGS, `A learning can have at most ${MOST_TAGS} tags.`),
  applicability: z.enum(APPLICABILITIES),
  /** Where it was found, such as a link. */
  source: typedText('A source', 2 * LIMITS.lineCharacters).trim(),
})
export type LearningFields = z.infer<typeof learningSchema>

/** A finding that is kept for later plans. */
export interface SavedLearning extends LearningFields {
  id: string
  /** Its file's name, without folder or extension. It holds the plan's id, so that no two plans share one. */
  slug: string
  by: string
  at: string
}

export function learningPath({ kind, slug }: SavedLearning): string {
  return `docs/learn/${kind}/${slug}.md`
}
