import { unitFields, type Unit } from '@/lib/engine/artifacts/design'
import { LIMITS } from '@/lib/engine/limits'
import { parseInput } from '@/lib/engine/parse-input'
import { refuseOversized } from '@/lib/engine/plan/edit-commands'
import { bumpVersion } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Turn } from '@/lib/engine/plan/turn'
import { requireDesign, TOO_MANY_UNITS } from '@/lib/engine/plan/unit-commands'
import { refuse } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { draftKey } from '@/lib/engine/tasks/task-drafts'

/** The number of a unit that has yet to be given one. */
export const UNNUMBERED = 0

/** What people wrote in a task that is yet to be created goes with its criterion. */
function carryTaskDrafts(plan: Plan, before: Unit[], after: Unit[]): void {
  const homes = new Map(after.flatMap(({ id, criteria }) => criteria.map((criterion) => [criterion.id, id])))
  for (const { id: unitId, criteria } of before) {
    const stayed = after.find(({ id }) => id === unitId)?.criteria.map(({ id }) => id) ?? []
    for (const { id: criterionId } of criteria.filter(({ id }) => !stayed.includes(id) && homes.has(id))) {
      const key = draftKey({ unitId, criterionId })
      const draft = plan.taskDrafts[key]
      if (!draft) continue
      Reflect.deleteProperty(plan.taskDrafts, key)
      plan.taskDrafts[draftKey({ unitId: homes.get(criterionId) ?? null, criterionId })] = draft
    }
  }
}

/**
 * Sets all units at once, so that a criterion on its way between two is never missing. A unit keeps its number, and one
 * that comes back gets the one that it had. Answers the units that changed, for the event, or null if nothing did.
 */
export function putUnits(turn: Turn, wanted: Unit[]): { before: Unit[]; after: Unit[] } | null {
  const { plan } = turn
  const design = requireDesign(turn)
  if (wanted.length > LIMITS.units) refuse('too_large', TOO_MANY_UNITS)
  const present = new Map(design.units.map((unit) => [unit.id, unit]))
  const ids = new Set(wanted.map(({ id }) => id))
  const taken = new Set(design.units.map(({ number }) => number))
  let { nextUnitNumber } = design
  const units = wanted.map((unit): Unit => {
    const old = present.get(unit.id)
    const isFree = unit.number !== UNNUMBERED && unit.number < design.nextUnitNumber && !taken.has(unit.number)
    const number = old?.number ?? (isFree ? unit.number : nextUnitNumber++)
    taken.add(number)
    return { ...unit, number, dependsOn: unit.dependsOn.filter((id) => ids.has(id)) }
  })
  if (sameJson(units, design.units)) return null

  const after = units.filter((unit) => !sameJson(unit, present.get(unit.id)))
  for (const unit of after) {
    for (const [name, schema] of Object.entries(unitFields)) {
      const value: unknown = Reflect.get(unit, name)
      parseInput(schema, value)
      if (!sameJson(value, Reflect.get(present.get(unit.id) ?? {}, name))) bumpVersion(plan, `unit.${unit.id}.${name}`)
    }
  }
  const changed = { ...design, units, nextUnitNumber }
  refuseOversized('design', design, changed)
  carryTaskDrafts(plan, design.units, units)
  plan.design = changed
  return { before: design.units.filter((old) => !ids.has(old.id) || after.some(({ id }) => id === old.id)), after }
}
