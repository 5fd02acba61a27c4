import type { Snapshot } from '@/lib/repo/snapshot'
import { liesIn } from '@/lib/text/paths'

/** Lists nothing outside the snapshot's folders, so that a draft finds no model, test or registry there. */
export function confined(snapshot: Snapshot): Snapshot {
  const { folders } = snapshot
  if (folders.length === 0) return snapshot
  const isInside = ({ path }: { path: string }): boolean => liesIn(folders, path)
  return {
    ...snapshot,
    files: snapshot.files.filter(isInside),
    definitionsOf: (symbol) => snapshot.definitionsOf(symbol).filter(isInside),
    importersOf: (path) => snapshot.importersOf(path).filter((importer) => liesIn(folders, importer)),
    changedWith: (path) => snapshot.changedWith(path).filter(isInside),
  }
}

/** A new file's path by a habit of whole repositories, such as `src/main.ts`, put in the first folder. */
export function placedInside({ folders }: Snapshot, path: string): string {
  return liesIn(folders, path) ? path : `${folders[0] ?? ''}/${path}`
}
