import { ARTIFACT_OF, type ArtifactKind, type Phase } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'

/** The parts of a plan that have a URL of their own. */
export const PLAN_VIEWS = [
  'scope',
  'research',
  'design',
  'plan',
  'tasks',
  'evidence',
  'interview',
  'engineering',
] as const
export type PlanView = (typeof PLAN_VIEWS)[number]

export const VIEW_OF_PHASE: Record<Phase, PlanView> = {
  discover: 'scope',
  define: 'research',
  develop: 'design',
  deliver: 'plan',
  complete: 'tasks',
}

export function viewOfArtifact(kind: ArtifactKind): PlanView {
  return kind === 'delivery' ? 'plan' : kind
}

/** After a revisit, later phases keep their content and can still be opened. */
export function hasContent(plan: Plan, phase: Phase): boolean {
  if (phase === plan.phase) return true
  return phase === 'complete' ? plan.slicing === 'created' : plan[ARTIFACT_OF[phase]] !== null
}
