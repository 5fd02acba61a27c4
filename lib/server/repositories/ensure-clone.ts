import path from 'node:path'
import { refuse } from '@/lib/engine/refusal'
import { branchIsGone, type WantedTarget } from '@/lib/engine/target/target'
import { obtainCommit } from '@/lib/repo/remote/clone'
import type { Database } from '@/lib/server/core/database/client'
import { environment } from '@/lib/server/core/environment'
import { asRefusal } from './as-refusal'
import { headOf } from './branches'
import { storedRemote } from './stored-remote'

/** Holds a folder for each repository, named by its id. All of it can be rebuilt. */
export function cacheRoot(): string {
  return path.resolve(environment().dataDir, 'repositories')
}

export function cacheFolders(repositoryId: string): { gitDir: string; indexDir: string } {
  const folder = path.join(cacheRoot(), repositoryId)
  return { gitDir: path.join(folder, 'clone.git'), indexDir: path.join(folder, 'index') }
}

export interface Clone {
  gitDir: string
  indexDir: string
  commit: string
}

/**
 * Our own bare clone, holding a commit: the one with this full id, the head of this target, or else the repository's
 * head. A missing or damaged cache is rebuilt first. Throws `Refused`, with a message fit to show, when that cannot be done.
 */
export async function ensureClone(
  db: Database,
  repositoryId: string,
  at: string | WantedTarget = {},
  signal?: AbortSignal,
): Promise<Clone> {
  const repository = await db.repository.findUnique({ where: { id: repositoryId } })
  if (!repository) refuse('not_found', 'This repository has been removed. Connect it again in the settings.')
  const head = typeof at === 'string' ? { branch: '', commit: at } : await headOf(db, repository, at.targetBranch)
  const wanted = head.commit
  if (wanted === null) {
    if (repository.headCommit !== null) refuse('conflict', branchIsGone(head.branch))
    refuse('conflict', `${repository.name} has not been fetched yet. See how it stands under Settings, Repositories.`)
  }
  if (!/^[\da-f]{40}$/.test(wanted)) refuse('invalid', 'That is not a commit’s full id. Check the link.')
  const folders = cacheFolders(repository.id)
  await obtainCommit(folders.gitDir, wanted, () => storedRemote(repository), signal).catch(asRefusal)
  return { ...folders, commit: wanted }
}
