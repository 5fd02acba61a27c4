import { GitError } from '@/lib/repo/git/git-error'

export const DISK_FULL = 'The server’s disk is full. Ask whoever runs Groundplan to free some space, then try again.'

/** Whether git or the file system failed for lack of space on this machine. Lines from a remote are about its own. */
export function isDiskFull(error: unknown): boolean {
  if (error instanceof GitError) {
    return /^(?!remote:).*(?:No space left on device|Disk quota exceeded|Out of diskspace)/m.test(error.stderr)
  }
  // By the message, since an error loses its code on its way out of a thread.
  return error instanceof Error && /^(?:ENOSPC|EDQUOT):/.test(error.message)
}
