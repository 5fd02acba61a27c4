import { LISTED_MATCHES, MANY_MATCHES, type CommitMatch } from '@/lib/engine/gates/evidence'
import { isPublishedPlan } from '@/lib/repo/files/classify'
import type { PastCommit } from '@/lib/repo/found'
import type { Snapshot } from '@/lib/repo/snapshot'

const LISTED_FILES = 3

/** A commit that names the plan or one of its tasks, or only publishes plans, is no precedent. */
function isOwnCommit(planKey: string | null, { subject, files }: PastCommit): boolean {
  return (planKey !== null && subject.includes(planKey)) || (files.length > 0 && files.every(isPublishedPlan))
}

export function searchCommits(
  snapshot: Snapshot,
  planKey: string | null,
  queries: string[],
): { matches: number; best: CommitMatch[] } {
  const found = queries.flatMap((query) => snapshot.searchHistory(query, 2 * MANY_MATCHES))
  const relevant = found
    .filter((commit) => commit.relevant && !isOwnCommit(planKey, commit))
    .filter((commit, index, all) => all.findIndex(({ id }) => id === commit.id) === index)
  return {
    matches: relevant.length,
    best: relevant.slice(0, LISTED_MATCHES).map(({ id, subject, date, files, reasons }) => ({
      id,
      subject,
      date,
      reasons,
      files: files.slice(0, LISTED_FILES),
      fileCount: files.length,
    })),
  }
}
