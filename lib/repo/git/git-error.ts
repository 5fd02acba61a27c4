export type GitFailure = 'git-missing' | 'not-a-repository' | 'unknown-revision' | 'timed-out' | 'cancelled' | 'failed'

/** A git command that did not succeed. `message` is fit to show; `stderr` is git's own account. */
export class GitError extends Error {
  override readonly name = 'GitError'

  constructor(
    readonly kind: GitFailure,
    message: string,
    readonly stderr: string = '',
    readonly exitCode: number | null = null,
  ) {
    super(message)
  }
}
