import { createHash } from 'node:crypto'
import { homedir } from 'node:os'
import { join, resolve } from 'node:path'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'

export type OpenLocal = (repo: string, commit: string) => Promise<Snapshot>

function cacheFolder(): string {
  const { GROUNDPLAN_DATA_DIR, XDG_CACHE_HOME, LOCALAPPDATA } = process.env
  if (GROUNDPLAN_DATA_DIR) return join(GROUNDPLAN_DATA_DIR, 'ground')
  const usual = join(homedir(), process.platform === 'darwin' ? 'Library/Caches' : '.cache')
  return join(XDG_CACHE_HOME || LOCALAPPDATA || usual, 'groundplan', 'ground')
}

/** Opens repositories on this machine one after another, keeping the last snapshot for the next question. */
export function localSnapshots(): OpenLocal {
  let last: { key: string; snapshot: Snapshot } | undefined
  return async (repo, commit) => {
    const gitDir = resolve(repo)
    const key = `${gitDir}\0${commit}`
    if (last?.key !== key) {
      const indexDir = join(cacheFolder(), createHash('sha256').update(gitDir).digest('hex').slice(0, 24))
      last = { key, snapshot: await openSnapshot({ gitDir, commit, indexDir }) }
    }
    return last.snapshot
  }
}
