import { GitError } from './git-error'
import { runGit } from './run-git'

/** The full id of the commit that a branch, tag or id names, or null if it names none. */
export async function findCommit(gitDir: string, revision: string, signal?: AbortSignal): Promise<string | null> {
  const output = await runGit({
    gitDir,
    args: ['rev-parse', '--verify', '--quiet'],
    values: [`${revision}^{commit}`],
    okExitCodes: [1],
    signal,
  })
  const id = output.toString().trim()
  return /^[0-9a-f]{40,64}$/.test(id) ? id : null
}

/** As `findCommit`, but a revision that names no commit is a `GitError`. */
export async function resolveCommit(gitDir: string, revision: string, signal?: AbortSignal): Promise<string> {
  const id = await findCommit(gitDir, revision, signal)
  if (id !== null) return id
  throw new GitError(
    'unknown-revision',
    revision === 'HEAD'
      ? 'This repository has no commits yet. Make a first commit, or name a branch that has one.'
      : `This repository has no branch, tag or commit named "${revision}". Check the spelling, or fetch it first.`,
  )
}
