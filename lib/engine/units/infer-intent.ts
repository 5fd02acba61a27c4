import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import type { FileIntent, Unit, UnitFile } from '@/lib/engine/artifacts/design'
import type { Plan } from '@/lib/engine/plan/plan'

export const PATHS_A_LOOK_UP = 40

/** What the repository says of a path. */
export interface PathFact {
  /** As it was typed. */
  path: string
  exists: boolean
  isTest: boolean
  /** The real path that a missing one looks like a slip for. */
  meant: string | null
}

/** Whether a unit makes this file, so that another may change it though the repository lacks it. */
function isPlannedAsNew(path: string, units: Pick<Unit, 'files'>[]): boolean {
  const tidy = readClaimedPath(path).path
  return units.some(({ files }) =>
    files.some((file) => ['create', 'test'].includes(file.intent) && readClaimedPath(file.path).path === tidy),
  )
}

/**
 * Whether a unit is to change a file that neither the repository nor the design has. Once tasks are under way the code
 * moves on by itself, so only what looks like a slip counts.
 */
export function isMissing(
  { intent }: UnitFile,
  { path, exists, meant }: PathFact,
  { design, slicing }: Pick<Plan, 'slicing'> & { design: { units: Unit[] } | null },
): boolean {
  const isOpen = slicing !== 'created' || meant !== null
  return isOpen && intent === 'modify' && !exists && !isPlannedAsNew(path, design?.units ?? [])
}

export function intentAsNew({ isTest }: PathFact): FileIntent {
  return isTest ? 'test' : 'create'
}

/** A slip stays a change to a file that is not there, so that it is pointed out until someone answers it. */
export function inferIntent(fact: PathFact | undefined, otherUnits: Pick<Unit, 'files'>[]): FileIntent {
  if (!fact) return 'modify'
  const isThere = fact.exists || isPlannedAsNew(fact.path, otherUnits)
  if (isThere) return fact.isTest ? 'test' : 'modify'
  return fact.meant === null && readClaimedPath(fact.path).kind !== 'outside' ? intentAsNew(fact) : 'modify'
}
