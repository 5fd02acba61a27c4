import { listTree } from '@/lib/repo/git/list-tree'
import type { Database } from '@/lib/server/core/database/client'
import { ensureClone } from './ensure-clone'

const KEPT_COMMITS = 4

/** Completion asks at every key press, and a commit's paths never change. Oldest first. */
const kept = new Map<string, string[]>()

export async function pathsAt(db: Database, repositoryId: string, commit: string): Promise<string[]> {
  const key = `${repositoryId}:${commit}`
  let paths = kept.get(key)
  if (!paths) {
    const { gitDir } = await ensureClone(db, repositoryId, commit)
    paths = (await listTree(gitDir, commit)).map(({ path }) => path)
    kept.set(key, paths)
    for (const oldest of [...kept.keys()].slice(0, -KEPT_COMMITS)) kept.delete(oldest)
  }
  return paths
}
