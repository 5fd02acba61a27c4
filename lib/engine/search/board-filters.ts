import { z } from 'zod'
import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { COMPLEXITY_LEVELS } from '@/lib/engine/assessment/complexity'
import { COLUMN_IDS } from '@/lib/engine/board/columns'
import { PLAN_PRIORITIES } from '@/lib/engine/board/priority'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import { ENDINGS } from '@/lib/engine/plan/plan'

export const CARDS_A_PAGE = 25
export const MOST_CARDS = 10_000
/** A column counts no further than this, or than its cards, so that counting reads a bounded number of rows. */
export const MOST_COUNTED = 99
/** How long a plan that is done stays on the board by default, from its last change. */
export const RECENT_DAYS = 14
export const SOON_DAYS = 7
/** In place of an owner's id. */
export const NO_OWNER = 'none'

export const cardCountSchema = z.int().min(1).max(MOST_CARDS)

export const boardFiltersSchema = z.object({
  search: typedText('A search', LIMITS.titleCharacters).default(''),
  repositoryId: idSchema.optional(),
  /** `current` is the open plans and those recently done; `mine` the open plans that the caller owns or is on. */
  show: z.enum(['current', 'open', 'mine', 'ended', ...ENDINGS, 'superseded', 'all']).default('current'),
  ownerId: idSchema.optional(),
  personId: idSchema.optional(),
  priority: z.enum(PLAN_PRIORITIES).optional(),
  target: z.enum(['overdue', 'soon', 'set', 'none']).optional(),
  waiting: z.enum(['me', 'anyone', 'drift']).optional(),
  complexity: z.enum(COMPLEXITY_LEVELS.map(({ level }) => level)).optional(),
  risk: z.enum(RISK_LEVELS).optional(),
  by: z.enum(['state', 'phase']).default('state'),
  sort: z.enum(['priority', 'target', 'waiting', 'owner', 'changed']).default('priority'),
  perColumn: cardCountSchema.default(CARDS_A_PAGE),
  /** The number of cards in the columns where more were asked for. */
  columnSizes: z.partialRecord(z.enum(COLUMN_IDS), cardCountSchema).default({}),
})
export type BoardFilters = z.output<typeof boardFiltersSchema>
