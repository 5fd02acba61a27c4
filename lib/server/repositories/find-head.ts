import { GitError } from '@/lib/repo/git/git-error'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'
import { EMPTY_ROOT } from '@/lib/repo/remote/empty-root'
import { listBranches } from '@/lib/repo/remote/list-branches'
import type { Remote } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import type { Repository } from '@/lib/server/core/database/generated/client'

export interface Head {
  branch: string
  commit: string
  /** The last head, if a force-push dropped it from the branch. */
  rewrittenFrom: string | null
}

async function isAncestor(gitDir: string, older: string, newer: string, signal: AbortSignal): Promise<boolean> {
  try {
    await runGit({ gitDir, args: ['merge-base', '--is-ancestor'], values: [older, newer], signal })
    return true
  } catch (error) {
    if (error instanceof GitError && error.kind === 'failed') return false
    throw error
  }
}

/** Where the repository's branch stands in a clone that was just fetched. */
export async function findHead(
  gitDir: string,
  { branch, headBranch, headCommit }: Pick<Repository, 'branch' | 'headBranch' | 'headCommit'>,
  remote: Remote,
  signal: AbortSignal,
): Promise<Head> {
  const commit = await findCommit(gitDir, `refs/heads/${branch}`, signal)
  if (commit !== null) {
    const continues = headCommit !== null && headCommit !== EMPTY_ROOT && headBranch === branch
    const isRewritten = continues && !(await isAncestor(gitDir, headCommit, commit, signal))
    return { branch, commit, rewrittenFrom: isRewritten ? headCommit : null }
  }
  if (headCommit === null || headCommit === EMPTY_ROOT) {
    const { branches, defaultBranch } = await listBranches(remote)
    const first = branches.length === 0 ? null : await findCommit(gitDir, `refs/heads/${defaultBranch}`, signal)
    if (first === null) return { branch, commit: EMPTY_ROOT, rewrittenFrom: null }
    // While the repository was empty, its branch's name was only a guess.
    if (headCommit === EMPTY_ROOT) return { branch: defaultBranch, commit: first, rewrittenFrom: null }
  }
  throw new RemoteError(
    'branch',
    `The branch "${branch}" is no longer in the repository. Choose another in its settings, or push that one again.`,
  )
}
