import { briefOf } from '@/lib/drafting/request/brief'
import { stateRequest } from '@/lib/drafting/request/state-request'
import { nominatedAreas } from '@/lib/drafting/research/risk-areas'
import type { Scope } from '@/lib/engine/artifacts/scope'
import type { Plan } from '@/lib/engine/plan/plan'
import { LEARNING_INDEX } from '@/lib/engine/research/saved-learning'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Board } from './board'
import { findConflicts } from './conflicts'
import { domainOf } from './domain'
import { readLearningIndex } from './learning-index'
import { matchLearnings, withBoardLearnings } from './learnings'
import { findRelatedPlans } from './related-plans'
import { findRequirements } from './requirements'

export async function draftScope(
  { key, request }: Plan,
  snapshot: Snapshot,
  newId: () => string,
  board: Board,
): Promise<Scope> {
  const { criteria, ...stated } = stateRequest(request)
  const brief = briefOf({ request, scope: null })
  const { entries, warnings } = readLearningIndex((await snapshot.read(LEARNING_INDEX)) ?? '')
  const requirements = await findRequirements(brief, snapshot)
  return {
    ...stated,
    successCriteria: criteria.map((text) => ({ id: newId(), text })),
    domain: domainOf(brief.prose, snapshot.locate(brief.query).confidence === 'HIGH'),
    ...matchLearnings(brief.prose, withBoardLearnings(entries, board), nominatedAreas(brief.prose)),
    requirements,
    conflicts: findConflicts(requirements),
    relatedPlans: await findRelatedPlans({ key, problem: stated.problem }, brief, snapshot, board),
    warnings,
  }
}
