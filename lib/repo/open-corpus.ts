import { listTreeUpTo } from '@/lib/repo/git/list-tree'
import { listCommits } from '@/lib/repo/git/read-commits'
import { resolveCommit } from '@/lib/repo/git/resolve-commit'
import { buildCorpus, type Corpus } from '@/lib/repo/index/corpus'
import type { SnapshotRequest } from '@/lib/repo/index/index-request'

export const MOST_FILES = 200_000
const MOST_COMMITS = 5000

/** Its message is fit to show. */
export class RepositoryTooLarge extends Error {
  override readonly name = 'RepositoryTooLarge'

  constructor() {
    super(
      `This repository is past the limit of ${MOST_FILES.toLocaleString('en-US')} files. Choose a smaller branch or repository.`,
    )
  }
}

export async function openCorpus(request: SnapshotRequest): Promise<{ commit: string; corpus: Corpus }> {
  const { gitDir, signal } = request
  const commit = await resolveCommit(gitDir, request.commit, signal)
  const commitIds = listCommits(gitDir, commit, MOST_COMMITS, signal)
  // If listing the tree fails first, nobody will be waiting for the commits.
  commitIds.catch(() => undefined)
  const entries = await listTreeUpTo(gitDir, commit, MOST_FILES, signal)
  if (entries === null) throw new RepositoryTooLarge()
  const corpus = await buildCorpus(request, entries, commitIds)
  return { commit, corpus }
}
