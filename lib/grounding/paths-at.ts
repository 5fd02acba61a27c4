import { GitError } from '@/lib/repo/git/git-error'
import { listTree } from '@/lib/repo/git/list-tree'

/** Every path of a commit, or null if the repository no longer has it, as after a force-push. */
export async function pathsAt(gitDir: string, commit: string): Promise<string[] | null> {
  try {
    return (await listTree(gitDir, commit)).map(({ path }) => path)
  } catch (error) {
    if (error instanceof GitError && error.kind === 'failed') return null
    throw error
  }
}
