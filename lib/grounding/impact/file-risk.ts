import { countOf } from '@/lib/text/wording'
import type { ImpactedFile } from '@/lib/engine/gates/evidence'
import type { Snapshot } from '@/lib/repo/snapshot'

const MANY_DIRECT = 10
/** Where imports run in circles everything reaches everything, so reach counts only with several direct importers. */
const MANY_TRANSITIVE = 50
const SEVERAL_DIRECT = 3
/** High churn is the busiest twentieth of the source files, and never fewer commits than this. */
const FEW_COMMITS = 10
const BUSY_SHARE = 0.05

export function highChurnOf(snapshot: Snapshot): number {
  const churns = snapshot.files.filter(({ group }) => group === 'source').map(({ path }) => snapshot.churn(path))
  return Math.max(FEW_COMMITS, churns.sort((a, b) => b - a)[Math.floor(churns.length * BUSY_SHARE)] ?? 0)
}

interface RiskFacts {
  direct: number
  transitive: number
  churn: number
  highChurn: number
  lacksTest: boolean
}

/** One sign makes it MEDIUM, two make it HIGH. */
export function riskOf({ direct, transitive, churn, highChurn, lacksTest }: RiskFacts): ImpactedFile['risk'] {
  const reasons = [
    ...(direct >= MANY_DIRECT || (direct >= SEVERAL_DIRECT && transitive >= MANY_TRANSITIVE)
      ? [`Imported by ${countOf(direct, 'file')}`]
      : []),
    ...(churn >= highChurn ? [`Changes often: ${countOf(churn, 'commit')}`] : []),
    ...(lacksTest ? ['No test of its own'] : []),
  ]
  return { level: reasons.length >= 2 ? 'HIGH' : reasons.length === 1 ? 'MEDIUM' : 'LOW', reasons }
}
