import type { RelatedPlan } from '@/lib/engine/discover/related-plan'
import type { SavedLearning } from '@/lib/engine/research/saved-learning'

export interface BoardPlan extends Pick<RelatedPlan, 'title' | 'summary' | 'state'> {
  id: string
  key: string
  /** Archived or superseded. */
  isRetired: boolean
}

/** What the board knows that the repository may not. */
export interface Board {
  /** The other plans for the same repository, newest first. */
  plans: BoardPlan[]
  /** Files of plans that were archived, superseded or deleted here, which the repository shows only once published. */
  retiredFiles: string[]
  learnings: (SavedLearning & { planKey: string })[]
}

export const EMPTY_BOARD: Board = { plans: [], retiredFiles: [], learnings: [] }
