import type { Content } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'

/**
 * Changes, in place, what one format stored into what the next stores. Its argument is typed as today's, but has the
 * older shape. A step gives the same result each time, since it runs at every read until the plan is written again.
 */
export interface UpgradeStep {
  /** For the artifacts, wherever they are kept: in the plan, in its revisions and in a proposed draft. */
  content?: (content: Omit<Content, 'decisions'>) => void
  /** For the rest of the plan, after `content`. */
  plan?: (plan: Plan) => void
}
