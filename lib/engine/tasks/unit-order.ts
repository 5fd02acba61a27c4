import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'

/**
 * Orders units in rounds: all whose dependencies are placed, by number, and again. Units on or behind a cycle are
 * left out. Dependencies on unknown units and on the unit itself count for nothing here.
 */
export function orderUnits<Each extends Pick<Unit, 'id' | 'number' | 'dependsOn'>>(units: Each[]): Each[] {
  const dependents = new Map<string, Each[]>(units.map(({ id }) => [id, []]))
  const waiting = new Map<Each, number>()
  for (const unit of units) {
    const needed = [...new Set(unit.dependsOn)].filter((id) => id !== unit.id && dependents.has(id))
    for (const id of needed) dependents.get(id)?.push(unit)
    waiting.set(unit, needed.length)
  }
  const ordered: Each[] = []
  let round = units.filter((unit) => waiting.get(unit) === 0)
  while (round.length > 0) {
    ordered.push(...round.sort((a, b) => a.number - b.number))
    round = round
      .flatMap(({ id }) => dependents.get(id) ?? [])
      .filter((unit) => waiting.set(unit, (waiting.get(unit) ?? 0) - 1).get(unit) === 0)
  }
  return ordered
}

export function cyclePath(cycle: Unit[]): string {
  return [...cycle, ...cycle.slice(0, 1)].map(unitLabel).join(' → ')
}

/** Cycles that share no unit, each starting at its lowest number. Each unit in one depends on the next. */
export function findCycles(units: Unit[]): Unit[][] {
  const placed = new Set(orderUnits(units))
  const stuck = new Map(units.filter((unit) => !placed.has(unit)).map((unit) => [unit.id, unit]))
  const [start] = stuck.values()
  if (!start) return []
  // Every stuck unit waits for another stuck one, so the walk must come back on itself.
  const walk = new Set<Unit>()
  let at: Unit | undefined = start
  while (at && !walk.has(at)) {
    walk.add(at)
    const own: string = at.id
    at = stuck.get(at.dependsOn.find((id) => id !== own && stuck.has(id)) ?? '')
  }
  const cycle = [...walk].slice([...walk].indexOf(at ?? start))
  const lowest = cycle.findIndex(({ number }) => cycle.every((other) => number <= other.number))
  const rest = [...stuck.values()].filter((unit) => !cycle.includes(unit))
  return [[...cycle.slice(lowest), ...cycle.slice(0, lowest)], ...findCycles(rest)]
}
