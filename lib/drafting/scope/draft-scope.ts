import { briefOf, MOST_SUCCESS_CRITERIA } from '@/lib/drafting/request/brief'
import { stateRequest } from '@/lib/drafting/request/state-request'
import { nominatedAreas } from '@/lib/drafting/research/risk-areas'
import type { Scope } from '@/lib/engine/artifacts/scope'
import type { Snapshot } from '@/lib/repo/snapshot'
import { domainOf } from './domain'
import { LEARNING_INDEX, readLearningIndex } from './learning-index'
import { matchLearnings } from './learnings'
import { findRequirements } from './requirements'

export async function draftScope(request: string, snapshot: Snapshot, newId: () => string): Promise<Scope> {
  const { criteria, ...stated } = stateRequest(request)
  const brief = briefOf({ request, scope: null })
  const { entries, warnings } = readLearningIndex((await snapshot.read(LEARNING_INDEX)) ?? '')
  return {
    ...stated,
    successCriteria: criteria.slice(0, MOST_SUCCESS_CRITERIA).map((text) => ({ id: newId(), text })),
    domain: domainOf(brief.prose, snapshot.locate(brief.query).confidence === 'HIGH'),
    ...matchLearnings(brief.prose, entries, nominatedAreas(brief.prose)),
    requirements: await findRequirements(brief, snapshot),
    warnings,
  }
}
