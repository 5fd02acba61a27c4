import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { Design } from '@/lib/engine/artifacts/design'

interface Designed {
  design: Design | null
}

const KEY = 'removed '
const MOST_REMEMBERED = 300
/** The commands by which a person says that a file does not belong. A draft, a restore or an undo says no such thing. */
const REMOVING = new Set(['edit', 'fixPath', 'mendFiles', 'removeUnit', 'rewriteDesign', 'redo'])

function plannedPaths(design: Design | null): Set<string> {
  return new Set(design?.units.flatMap(({ files }) => files.map(({ path }) => readClaimedPath(path).path)))
}

/** Whether someone took this file out of the design. That is kept among its dismissed findings. */
export function wasRemoved(path: string, dismissed: readonly string[] = []): boolean {
  return dismissed.includes(KEY + readClaimedPath(path).path)
}

/** Remembers each file that a person took out, until it is put in again, so that nothing suggests it meanwhile. */
export function noteRemovedFiles({ design }: Designed, before: Designed, inputType: string): void {
  if (!design) return
  const [old, now] = [plannedPaths(before.design), plannedPaths(design)]
  const added = [...now].filter((path) => !old.has(path))
  const isHalfTyped = (path: string): boolean => added.some((longer) => longer.startsWith(path))
  const gone = REMOVING.has(inputType) ? [...old].filter((path) => path !== '' && !isHalfTyped(path)) : []
  const keys = design.dismissedFindings ?? []
  const known = keys.filter((key) => key.startsWith(KEY)).map((key) => key.slice(KEY.length))
  const removed = [...new Set([...known, ...gone])].filter((path) => !now.has(path)).slice(-MOST_REMEMBERED)
  if (removed.length + known.length === 0) return
  design.dismissedFindings = [...keys.filter((key) => !key.startsWith(KEY)), ...removed.map((path) => KEY + path)]
}
