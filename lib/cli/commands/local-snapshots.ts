import { createHash } from 'node:crypto'
import { join, resolve } from 'node:path'
import { cacheFolder } from '@/lib/cli/files'
import { RepositoryTooLarge } from '@/lib/repo/open-corpus'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'

export type OpenLocal = (repo: string, commit: string) => Promise<Snapshot>

/** Opens repositories on this machine one after another, keeping the last snapshot for the next question. */
export function localSnapshots(): OpenLocal {
  let last: { key: string; snapshot: Snapshot } | undefined
  return async (repo, commit) => {
    const gitDir = resolve(repo)
    const key = `${gitDir}\0${commit}`
    if (last?.key !== key) {
      const indexDir = join(cacheFolder('ground'), createHash('sha256').update(gitDir).digest('hex').slice(0, 24))
      last = { key, snapshot: await openSnapshot({ gitDir, commit, indexDir }) }
    }
    return last.snapshot
  }
}

/** Null for a repository that is too large for an index. */
export function unlessTooLarge(opening: Promise<Snapshot>): Promise<Snapshot | null> {
  return opening.catch((error: unknown) => {
    if (error instanceof RepositoryTooLarge) return null
    throw error
  })
}
