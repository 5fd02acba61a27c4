import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { FileIntent } from '@/lib/engine/artifacts/design'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import type { PathTree } from './path-tree'

export interface PlannedFile {
  unit: CheckedUnit
  path: string
  intent: FileIntent
  exists: boolean
  /** False when a folder or a glob brought it in. */
  named: boolean
}

/** The files that the units stand for, with folders and globs spelled out. */
export function plannedFiles(units: CheckedUnit[], tree: PathTree): PlannedFile[] {
  return units.flatMap((unit) =>
    unit.files.flatMap(({ path: typed, intent }) => {
      const claimed = readClaimedPath(typed)
      if (claimed.kind === 'outside' || claimed.kind === 'empty') return []
      const existing = tree.expand(claimed)
      return (existing.length > 0 ? existing : [claimed.path]).map((path) => ({
        unit,
        path,
        intent,
        exists: existing.length > 0,
        named: path === claimed.path,
      }))
    }),
  )
}
