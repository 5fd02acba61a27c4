import { posix } from 'node:path'
import { isMigration } from '@/lib/engine/assessment/path-roles'
import type { AttachPoint, Findings } from '@/lib/engine/gates/evidence'
import type { Snapshot } from '@/lib/repo/snapshot'
import { attachPointOf } from './attach-points'
import type { PlannedFile } from './claims/planned-files'
import { asksForNothing } from './review/request-words'

const LISTED_POINTS = 6
const REGISTERED = 3
const FAULT = /^\W*(?:fix|repair|bug)\b|\b(?:crash(?:es|ed)?|broken|regression|traceback|no longer works?)\b/i

/** Files that the design modifies, and that already import several from a new file's folder or the folders beside it. */
function registries(snapshot: Snapshot, planned: PlannedFile[]): AttachPoint[] {
  const above = (path: string): string => posix.dirname(posix.dirname(path))
  const created = planned.filter(({ intent }) => intent === 'create').map(({ path }) => path)
  const folders = new Set(created.map((path) => posix.dirname(path)))
  const parents = new Set(created.map(above))
  const isLike = (path: string): boolean =>
    folders.has(posix.dirname(path)) || (above(path) !== '.' && parents.has(above(path)))
  return planned
    .filter(({ path, intent }) => intent === 'modify' && snapshot.file(path)?.group === 'source')
    .filter(({ path }) => snapshot.importsOf(path).filter(isLike).length >= REGISTERED)
    .map(({ path }) => ({ path, kind: 'registry' }))
}

/**
 * For a change that matched nothing. Nearly every repository has a manifest, so having one earns nothing:
 * the design itself must attach somewhere.
 */
export function newGround(snapshot: Snapshot, planned: PlannedFile[], problem: string): Findings['newGround'] {
  if (asksForNothing(problem, snapshot)) return null
  if (!snapshot.files.some(({ group }) => group === 'source' || group === 'test')) return { attachPoints: [] }
  // A fault lies in code that exists. If none matches, the plan has not found it.
  const creates = planned.some(({ intent }) => intent === 'create')
  if (FAULT.test(problem) && !creates) return null
  const points = planned
    // A migration that has run is no place for anything new.
    .filter(({ path, intent }) => intent === 'create' || (intent === 'modify' && !isMigration(path)))
    .flatMap(({ path }) => attachPointOf(snapshot, path) ?? [])
  const distinct = [
    ...new Map([...registries(snapshot, planned), ...points].map((point) => [point.path, point])).values(),
  ]
  // With nothing new, a route or a schema among other files is there by chance.
  const isElsewhere = ({ path }: PlannedFile): boolean =>
    snapshot.file(path)?.group === 'source' && !distinct.some((point) => point.path === path)
  if (!creates && planned.some(isElsewhere)) return null
  return distinct.length > 0 ? { attachPoints: distinct.slice(0, LISTED_POINTS) } : null
}
