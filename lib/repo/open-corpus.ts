import { listTree } from './git/list-tree'
import { listCommits } from './git/read-commits'
import { resolveCommit } from './git/resolve-commit'
import { buildCorpus, type Corpus } from './index/corpus'
import type { SnapshotRequest } from './snapshot'

export const MOST_FILES = 200_000
const MOST_COMMITS = 5000

/** Its message is fit to show. */
export class RepositoryTooLarge extends Error {
  override readonly name = 'RepositoryTooLarge'

  constructor(fileCount: number) {
    const [found, most] = [fileCount, MOST_FILES].map((count) => count.toLocaleString('en-US'))
    super(`This repository has ${found} files, and the limit is ${most}. Connect a smaller repository or branch.`)
  }
}

export async function openCorpus(request: SnapshotRequest): Promise<{ commit: string; corpus: Corpus }> {
  const { gitDir, signal } = request
  const commit = await resolveCommit(gitDir, request.commit, signal)
  const commitIds = listCommits(gitDir, commit, MOST_COMMITS, signal)
  // If listing the tree fails first, nobody will be waiting for the commits.
  commitIds.catch(() => undefined)
  const entries = await listTree(gitDir, commit, signal)
  if (entries.length > MOST_FILES) throw new RepositoryTooLarge(entries.length)
  const corpus = await buildCorpus(request, entries, commitIds)
  return { commit, corpus }
}
