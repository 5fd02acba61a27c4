import type { MissedFile } from '@/lib/engine/tasks/commits'
import { LIKELY_OMISSION } from '@/lib/repo/fit/fit-model'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Verification, VerifiedTask } from './verify-change'

const MOST_JUDGED = 200
const MOST_LISTED = 5

/** What a change was for, the files that it changed, and those that its tasks have yet to. */
export interface RealWork extends Pick<Verification, 'request' | 'changed'> {
  tasks: Pick<VerifiedTask, 'untouched'>[]
}

/** What usually changes with the files of a real change, and did not. `snapshot` is of the commit that it started from. */
export async function missedFiles({ request, changed, tasks }: RealWork, snapshot: Snapshot): Promise<MissedFile[]> {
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
