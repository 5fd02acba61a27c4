import { LIKELY_OMISSION } from '@/lib/repo/fit/fit-model'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Verification } from './verify-change'

const MOST_JUDGED = 200
const MOST_LISTED = 5

export interface MissedFile {
  /** A glob, for a kind of new file. */
  path: string
  reason: string
}

/** What usually changes with the files of a real change, and did not. `snapshot` is of the commit that it started from. */
export async function missedFiles(
  { request, changed, tasks }: Verification,
  snapshot: Snapshot,
): Promise<MissedFile[]> {
  if (changed.length === 0) return []
  const { omissions, additions } = await snapshot.judgeFiles(request, changed.slice(0, MOST_JUDGED))
  const known = new Set([...changed, ...tasks.flatMap(({ untouched }) => untouched)])
  return [
    ...omissions.filter(({ path, chance, tiedTo }) => chance >= LIKELY_OMISSION && tiedTo !== null && !known.has(path)),
    ...additions.map(({ shape, reason }) => ({ path: shape, reason })),
  ]
    .slice(0, MOST_LISTED)
    .map(({ path, reason }) => ({ path, reason }))
}
