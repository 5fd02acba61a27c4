import { refuse } from '@/lib/engine/refusal'
import { GitError } from '@/lib/repo/git/git-error'
import { RemoteError } from '@/lib/repo/remote/remote-error'

/** Turns a failure to read a repository into a refusal, at the field that can mend it. Rethrows anything else. */
export function asRefusal(error: unknown): never {
  if (error instanceof GitError && error.kind === 'git-missing') refuse('conflict', error.message)
  if (!(error instanceof RemoteError)) throw error
  const { problem, message } = error
  if (problem === 'location' || problem === 'credential' || problem === 'branch') {
    refuse('invalid', message, { field: problem })
  }
  refuse('conflict', message)
}
