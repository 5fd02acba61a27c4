import { neverPublished } from '@/lib/engine/publishing/publishing'
import { NO_REVIEWS } from '@/lib/engine/reviews/review'
import type { Plan } from './plan'

/** The fields that a stored plan may lack, as they are in a new one. */
const LATER_FIELDS = {
  citations: [],
  publishing: neverPublished(),
  taskDrafts: {},
  commits: [],
  reviewing: NO_REVIEWS,
  relatedChoices: [],
  takesGenericGuidance: false,
  savedLearnings: [],
  faults: { retried: [], warnings: [] },
  interview: null,
  facts: { jobId: null, failure: null, found: [] },
  engineering: null,
  origin: null,
} satisfies Partial<Plan>

export function laterFields(): Pick<Plan, keyof typeof LATER_FIELDS> {
  return structuredClone(LATER_FIELDS)
}

/** A plan as any release stored it, in today's shape. */
export function upgradePlan(stored: object): Plan {
  return { ...laterFields(), ...stored } as Plan
}
