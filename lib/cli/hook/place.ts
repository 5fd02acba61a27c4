import { refuse } from '@/lib/engine/refusal'
import { GitError } from '@/lib/repo/git/git-error'
import { findWorkTree, listWorkTree, type WorkTree } from '@/lib/repo/git/work-tree'

/** Where an agent works. */
export interface Place extends WorkTree {
  cwd: string
  files: Promise<string[]>
}

/** It returns while git still lists the files, so that other work can go on meanwhile. */
export async function openPlace(cwd: string): Promise<Place> {
  try {
    const tree = await findWorkTree(cwd)
    const files = listWorkTree(tree.root)
    // A failure is for whoever comes to need them.
    files.catch(() => undefined)
    return { ...tree, cwd, files }
  } catch (error) {
    if (!(error instanceof GitError && error.kind === 'not-a-repository')) throw error
    refuse('invalid', `${cwd} is not in a git repository, so the plan was not checked.`)
  }
}
