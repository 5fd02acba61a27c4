import { decisionWaits } from '@/lib/engine/engineering/decision-waits'
import { questionWaits } from '@/lib/engine/interview/question-waits'
import type { Plan } from '@/lib/engine/plan/plan'
import { reviewWaits } from '@/lib/engine/reviews/review-waits'
import { assignmentWaits } from '@/lib/engine/tasks/assignment-waits'
import { handedBackWaits } from './hand-back'
import { justificationWaits, lapsedJustificationWaits } from './justification-waits'
import type { Wait, WaitRules, WaitSource } from './wait'

const SOURCES: WaitSource[] = [
  justificationWaits,
  lapsedJustificationWaits,
  reviewWaits,
  decisionWaits,
  questionWaits,
  assignmentWaits,
  handedBackWaits,
]

/** All that a plan's state makes wait. Mentions come from comments, which are kept apart from it. */
export function waitsOf(plan: Plan, rules: WaitRules): Wait[] {
  return plan.status === 'open' ? SOURCES.flatMap((source) => source(plan, rules)) : []
}
