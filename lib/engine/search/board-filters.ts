import { z } from 'zod'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { COMPLEXITY_LEVELS } from '@/lib/engine/assessment/complexity'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import { PHASES } from '@/lib/engine/plan/phases'
import { ENDINGS } from '@/lib/engine/plan/plan'

export const CARDS_A_PAGE = 25
export const MOST_CARDS = 10_000
/** A column counts no further than this, or than its cards, so that counting reads a bounded number of rows. */
export const MOST_COUNTED = 99

export const cardCountSchema = z.int().min(1).max(MOST_CARDS)

export const boardFiltersSchema = z.object({
  search: typedText('A search', LIMITS.titleCharacters).default(''),
  repositoryId: idSchema.optional(),
  /** `mine` is the open plans that the caller is on. */
  show: z.enum(['open', 'mine', 'ended', ...ENDINGS, 'superseded', 'all']).default('open'),
  personId: idSchema.optional(),
  waiting: z.enum(['me', 'anyone', 'drift']).optional(),
  complexity: z.enum(COMPLEXITY_LEVELS.map(({ level }) => level)).optional(),
  risk: z.enum(RISK_LEVELS).optional(),
  perColumn: cardCountSchema.default(CARDS_A_PAGE),
  /** The number of cards in the columns where more were asked for. */
  columnSizes: z.partialRecord(z.enum(PHASES), cardCountSchema).default({}),
})
export type BoardFilters = z.output<typeof boardFiltersSchema>
