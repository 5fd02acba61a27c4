import path from 'node:path'
import { environment } from '@/lib/server/core/environment'

/** Holds a folder for each repository, named by its id. All of it can be rebuilt. */
export function cacheRoot(): string {
  return path.resolve(environment().dataDir, 'repositories')
}

export function cacheFolders(repositoryId: string): { gitDir: string; indexDir: string } {
  const folder = path.join(cacheRoot(), repositoryId)
  return { gitDir: path.join(folder, 'clone.git'), indexDir: path.join(folder, 'index') }
}
