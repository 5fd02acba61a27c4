import type { Findings } from '@/lib/engine/gates/evidence'
import type { Snapshot } from '@/lib/repo/snapshot'
import { attachPointOf } from './attach-points'
import type { PlannedFile } from './claims/planned-files'

const LISTED_POINTS = 6

/**
 * For a change that matched nothing. Nearly every repository has a manifest, so having one earns nothing:
 * the design itself must attach somewhere.
 */
export function newGround(snapshot: Snapshot, planned: PlannedFile[]): Findings['newGround'] {
  if (!snapshot.files.some(({ group }) => group === 'source' || group === 'test')) return { attachPoints: [] }
  const points = planned
    .filter(({ intent }) => intent === 'modify' || intent === 'create')
    .flatMap(({ path }) => attachPointOf(snapshot, path) ?? [])
  const distinct = [...new Map(points.map((point) => [point.path, point])).values()]
  return distinct.length > 0 ? { attachPoints: distinct.slice(0, LISTED_POINTS) } : null
}
