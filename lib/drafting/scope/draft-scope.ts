import { briefOf } from '@/lib/drafting/request/brief'
import { stateRequest } from '@/lib/drafting/request/state-request'
import { nominatedAreas } from '@/lib/drafting/research/risk-areas'
import type { Scope } from '@/lib/engine/artifacts/scope'
import type { Plan } from '@/lib/engine/plan/plan'
import { LEARNING_INDEX } from '@/lib/engine/research/saved-learning'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Board } from './board'
import { findConflicts } from './conflicts'
import { readLearningIndex } from './learning-index'
import { matchLearnings, withBoardLearnings } from './learnings'
import { findRelatedPlans } from './related-plans'
import { findRequirements } from './requirements'

const ELSEWHERE =
  /\b(?:off-?site|retreat|party|wedding|birthday|dinner|lunch|catering|venue|vacation|holiday|trip|itinerary|hire|hiring|recruit\w*|(?:marketing|ad|advertising|fundraising) (?:campaign|plan|strategy)|business plan|press release|pitch deck|office move|new office|renovat\w+|garden|kitchen|marathon|workout|diet|meal plan|novel|essay|thesis|conference talk|team[- ]building)\b/i
const SOFTWARE =
  /`|\w\.[a-z]{1,4}\b|\b(?:api|app|bug|button|cli|code|column|command|component|config\w*|crash\w*|dashboard|database|deploy\w*|dialog|editor|endpoint|error|export|feature|field|file|filter|form|function|import|library|login|menu|mode|module|option|page|plugin|query|screen|script|search|server|setting|sort|support|template|test|third[- ]party|ui|url|users?|website|widget)s?\b/i

/** Non-software only when the request names another walk of life and nothing ties it to the code. */
function domainOf(prose: string, matchesCode: boolean): Scope['domain'] {
  return ELSEWHERE.test(prose) && !SOFTWARE.test(prose) && !matchesCode ? 'non-software' : 'software'
}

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
