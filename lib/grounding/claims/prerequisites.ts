import type { CheckedUnit } from '@/lib/engine/gates/subject'

/** The units that one depends on, directly or through others. A cycle ends the walk. */
export function prerequisitesOf(unit: CheckedUnit, units: CheckedUnit[]): CheckedUnit[] {
  const byId = new Map(units.map((other) => [other.id, other]))
  const reached = new Set([unit])
  for (const { dependsOn } of reached) {
    for (const id of dependsOn) reached.add(byId.get(id) ?? unit)
  }
  reached.delete(unit)
  return [...reached]
}
