import { z } from 'zod'
import { newUnit, unitFields, unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { isGeneratedRisk } from '@/lib/engine/generated/generate'
import { idSchema, isBlank, LIMITS } from '@/lib/engine/limits'
import { bumpVersion } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { record, type Handlers } from '@/lib/engine/plan/turn'
import { requireDesign, requireUnit } from '@/lib/engine/plan/unit-commands'
import { refuse } from '@/lib/engine/refusal'
import { findCycles } from '@/lib/engine/tasks/unit-order'
import { listOf, shortened } from '@/lib/text/wording'
import { putUnits, UNNUMBERED } from './put-units'
import { ROW_LISTS, ROW_NOUNS, rowKey, rowsIn, rowText, withRow, withRows } from './rows'

const QUOTED_CHARACTERS = 80
const keySchema = z.string().max(2 * LIMITS.lineCharacters)
const keysSchema = z.array(keySchema).max(LIMITS.tasks).default([])

/** Each names things, never positions, and a repeat changes nothing. `before: null` is the last place. */
export const arrangeCommandSchemas = [
  z.object({ type: z.literal('moveUnit'), unitId: idSchema, before: idSchema.nullable() }),
  z.object({
    type: z.literal('moveRow'),
    list: z.enum(ROW_LISTS),
    row: keySchema,
    from: idSchema,
    to: idSchema,
    before: keySchema.nullable(),
  }),
  z.object({
    type: z.literal('splitUnit'),
    unitId: idSchema,
    newUnitId: idSchema,
    name: unitFields.name,
    /** The rows that go to the new unit. */
    rows: z.object({ files: keysSchema, criteria: keysSchema, scenarios: keysSchema }),
  }),
  z.object({ type: z.literal('mergeUnits'), unitId: idSchema, into: idSchema }),
] as const

function joined(kept: Unit, gone: Unit): Unit {
  const all = ROW_LISTS.reduce((unit, list) => {
    const arriving = rowsIn(gone, list).filter((row) => !isBlank(rowText(row)))
    return withRows(
      unit,
      list,
      arriving.reduce((rows, row) => withRow(rows, row), rowsIn(unit, list)),
    )
  }, kept)
  const created = new Set(all.files.flatMap(({ path, intent }) => (intent === 'create' ? path : [])))
  return {
    ...all,
    name: isBlank(kept.name) ? gone.name : kept.name,
    goal: [...new Set([kept.goal.trim(), gone.goal.trim()])].filter(Boolean).join(' '),
    dependsOn: [...new Set([...kept.dependsOn, ...gone.dependsOn])].filter((id) => id !== kept.id && id !== gone.id),
    // What one made and the other changed is simply made.
    files: all.files.filter(({ path, intent }) => intent !== 'modify' || !created.has(path)),
  }
}

/** The risks that a person gave to one unit are also the other's. Generated ones follow the units by themselves. */
function shareRisks(plan: Plan, from: string, to: string): void {
  for (const row of plan.delivery?.risks ?? []) {
    if (isGeneratedRisk(plan, row) || !row.unitIds.includes(from) || row.unitIds.includes(to)) continue
    row.unitIds.push(to)
    bumpVersion(plan, 'delivery.risks')
  }
}

export const arrangeHandlers: Handlers<typeof arrangeCommandSchemas> = {
  moveUnit(turn, { unitId, before }) {
    const unit = requireUnit(turn, unitId)
    if (before === unitId) return
    const others = requireDesign(turn).units.filter((other) => other !== unit)
    const next = before === null ? null : requireUnit(turn, before)
    if (!putUnits(turn, others.toSpliced(next ? others.indexOf(next) : others.length, 0, unit))) return
    const place = next ? `before ${unitLabel(next)}` : 'to the end'
    record(turn, 'unit.moved', `moved the unit ${unitLabel(unit)} ${place}`, { unitId })
  },

  moveRow(turn, { list, row: key, from, to, before }) {
    const [source, target] = [requireUnit(turn, from), requireUnit(turn, to)]
    const at = rowsIn(source, list).map(rowKey).indexOf(key)
    const row = rowsIn(source, list)[at]
    if (row === undefined) {
      if (rowsIn(target, list).map(rowKey).includes(key)) return
      refuse('stale', `That ${ROW_NOUNS[list]} is no longer in ${unitLabel(source)}. Someone has moved or changed it.`)
    }
    if (from === to && before === key) return
    const units = requireDesign(turn)
      .units.map((unit) => (unit.id === from ? withRows(unit, list, rowsIn(unit, list).toSpliced(at, 1)) : unit))
      .map((unit) => (unit.id === to ? withRows(unit, list, withRow(rowsIn(unit, list), row, before)) : unit))
    if (!putUnits(turn, units)) return
    const what = `the ${ROW_NOUNS[list]} “${shortened(rowText(row), QUOTED_CHARACTERS)}”`
    const where = from === to ? `within ${unitLabel(source)}` : `from ${unitLabel(source)} to ${unitLabel(target)}`
    record(turn, 'unit.row-moved', `moved ${what} ${where}`, { list, row, from, to })
  },

  /** The new unit needs what the old one needs, and whatever waited for the old one waits for both. */
  splitUnit(turn, { unitId, newUnitId, name, rows }) {
    const { units } = requireDesign(turn)
    if (units.some(({ id }) => id === newUnitId)) return
    const whole = requireUnit(turn, unitId)
    const part = (unit: Unit, goes: boolean): Unit =>
      ROW_LISTS.reduce((each, list) => {
        const own = rowsIn(whole, list).filter((row) => rows[list].includes(rowKey(row)) === goes)
        return withRows(each, list, own)
      }, unit)
    const { stage, dependsOn } = whole
    const added = part(newUnit({ id: newUnitId, number: UNNUMBERED, name, stage, dependsOn }), true)
    if (ROW_LISTS.every((list) => added[list].length === 0))
      refuse('invalid', `Choose at least one file, criterion or scenario of ${unitLabel(whole)} for the new unit.`)
    const changed = putUnits(
      turn,
      units.flatMap((unit) => {
        if (unit === whole) return [part(whole, false), added]
        return unit.dependsOn.includes(unitId) ? { ...unit, dependsOn: [...unit.dependsOn, newUnitId] } : unit
      }),
    )
    shareRisks(turn.plan, unitId, newUnitId)
    const summary = `split ${unitLabel(requireUnit(turn, newUnitId))} off ${unitLabel(whole)}`
    record(turn, 'unit.split', summary, { unitId, newUnitId, ...changed })
  },

  mergeUnits(turn, { unitId, into }) {
    const [gone, kept] = [requireUnit(turn, unitId), requireUnit(turn, into)]
    if (gone === kept) refuse('invalid', 'A unit cannot be merged into itself. Choose another.')
    const { units: present } = requireDesign(turn)
    const units = present.flatMap((unit) => {
      if (unit === gone) return []
      if (unit === kept) return joined(kept, gone)
      const dependsOn = [...new Set(unit.dependsOn.map((id) => (id === unitId ? into : id)))]
      return unit.dependsOn.includes(unitId) ? { ...unit, dependsOn } : unit
    })
    const [cycle] = findCycles(present).length === 0 ? findCycles(units) : []
    if (cycle) {
      const between = listOf(cycle.filter(({ id }) => id !== into).map(unitLabel))
      const pair = `${unitLabel(gone)} and ${unitLabel(kept)}`
      refuse('conflict', `${between} must be built between ${pair}. Merge that first, or change what depends on what.`)
    }
    const changed = putUnits(turn, units)
    shareRisks(turn.plan, unitId, into)
    for (const citation of turn.plan.citations) if (citation.unitId === unitId) citation.unitId = into
    record(turn, 'unit.merged', `merged ${unitLabel(gone)} into ${unitLabel(kept)}`, { unitId, into, ...changed })
  },
}
