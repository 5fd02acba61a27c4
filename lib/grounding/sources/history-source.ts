import { LISTED_MATCHES, MANY_MATCHES, type CommitMatch } from '@/lib/engine/gates/evidence'
import { isOwnFile } from '@/lib/grounding/own-files'
import type { PastCommit, Snapshot } from '@/lib/repo/snapshot'

const LISTED_FILES = 3

/** A commit that publishes the plan, or names it or one of its tasks, is no precedent for it. */
function isOwnCommit(planKey: string | null, { subject, files }: PastCommit): boolean {
  if (planKey === null) return false
  return subject.includes(planKey) || (files.length > 0 && files.every((path) => isOwnFile(planKey, path)))
}

export function searchCommits(
  snapshot: Snapshot,
  planKey: string | null,
  query: string,
): { matches: number; best: CommitMatch[] } {
  const relevant = snapshot
    .searchHistory(query, 2 * MANY_MATCHES)
    .filter((commit) => commit.relevant && !isOwnCommit(planKey, commit))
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
