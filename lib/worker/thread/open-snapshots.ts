import { existsSync } from 'node:fs'
import type { IndexProgress } from '@/lib/repo/index/index-request'
import { openSnapshot } from '@/lib/repo/open-snapshot'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { SnapshotPlace } from './protocol'

const KEPT_SNAPSHOTS = 3
/** Memory follows the number of files. The snapshot in use stays, however large. */
const KEPT_FILES = 60_000

/** One commit a repository, by index folder, least recently used first. */
const kept = new Map<string, { gitDir: string; snapshot: Snapshot }>()

function trim(): void {
  for (const indexDir of kept.keys()) {
    const files = [...kept.values()].reduce((sum, { snapshot }) => sum + snapshot.files.length, 0)
    if (kept.size === 1 || (kept.size <= KEPT_SNAPSHOTS && files <= KEPT_FILES)) return
    kept.delete(indexDir)
  }
}

/** Opens a snapshot, or hands back the one that this thread still has open. */
export async function warmSnapshot(
  place: SnapshotPlace,
  onProgress?: (progress: IndexProgress) => void,
): Promise<Snapshot> {
  const last = kept.get(place.indexDir)
  kept.delete(place.indexDir)
  // Clones and indexes are caches: either may have been deleted since.
  const usable =
    last?.gitDir === place.gitDir &&
    last.snapshot.commit === place.commit &&
    [place.gitDir, place.indexDir].every((folder) => existsSync(folder))
  const snapshot = usable ? last.snapshot : await openSnapshot({ ...place, onProgress })
  kept.set(place.indexDir, { gitDir: place.gitDir, snapshot })
  trim()
  return snapshot
}
