import { z } from 'zod'
import { newUnit, unitFields, unitFileSchema, unitLabel, type Design, type Unit } from '@/lib/engine/artifacts/design'
import { listOf } from '@/lib/text/wording'
import { idSchema, LIMITS } from '@/lib/engine/limits'
import { parseInput } from '@/lib/engine/parse-input'
import { refuse } from '@/lib/engine/refusal'
import { followFiles } from '@/lib/engine/tasks/follow-units'
import { setField } from './edit-commands'
import { record, type Handlers, type Turn } from './turn'

export const unitCommandSchemas = [
  z.object({ type: z.literal('addUnit'), unitId: idSchema }),
  z.object({ type: z.literal('removeUnit'), unitId: idSchema }),
  z.object({ type: z.literal('fixPath'), unitId: idSchema, ...unitFileSchema.shape, to: unitFileSchema.nullable() }),
  z.object({
    type: z.literal('mendFiles'),
    unitId: idSchema,
    remove: unitFileSchema.nullable(),
    add: unitFields.files,
  }),
] as const

export const TOO_MANY_UNITS = `A plan can have at most ${LIMITS.units} units. Split the change into two plans.`

export function requireDesign({ plan }: Turn): Design {
  return plan.design ?? refuse('conflict', 'The plan has no Design yet.')
}

export function requireUnit(turn: Turn, unitId: string): Unit {
  return (
    requireDesign(turn).units.find(({ id }) => id === unitId) ??
    refuse('not_found', 'That unit is no longer in the design.')
  )
}

export const unitHandlers: Handlers<typeof unitCommandSchemas> = {
  addUnit(turn, { unitId }) {
    const design = requireDesign(turn)
    if (design.units.some(({ id }) => id === unitId)) return
    if (design.units.length >= LIMITS.units) refuse('too_large', TOO_MANY_UNITS)
    const unit = newUnit({ id: unitId, number: design.nextUnitNumber++, stage: design.units.at(-1)?.stage ?? 1 })
    design.units.push(unit)
    record(turn, 'unit.added', `added the unit ${unitLabel(unit)}`, { unitId })
  },

  removeUnit(turn, { unitId }) {
    const unit = requireUnit(turn, unitId)
    const label = unitLabel(unit)
    const others = (ids: string[]): string[] => ids.filter((id) => id !== unitId)
    const design = requireDesign(turn)
    design.units = design.units.filter((other) => other !== unit)
    record(turn, 'unit.removed', `removed the unit ${label}`, { before: unit })
    // What came after the unit still comes after what the unit needed.
    for (const other of design.units.filter(({ dependsOn }) => dependsOn.includes(unitId))) {
      const dependsOn = new Set([...other.dependsOn, ...unit.dependsOn.filter((id) => id !== other.id)])
      setField(
        turn,
        `unit.${other.id}.dependsOn`,
        others([...dependsOn]),
        `passed ${label}’s dependencies on to ${unitLabel(other)}`,
      )
    }
  },

  fixPath(turn, { unitId, path, intent, to }) {
    const unit = requireUnit(turn, unitId)
    const wrong = unit.files.find((file) => file.path === path && file.intent === intent)
    if (!wrong) refuse('stale', `${unitLabel(unit)} no longer lists ${path}. Run the check again.`)
    const isListed = unit.files.some((file) => file.path === to?.path && file.intent === to.intent)
    const files =
      to && !isListed
        ? unit.files.map((file) => (file === wrong ? to : file))
        : unit.files.filter((file) => file !== wrong)
    const change = to ? `corrected ${path} to ${to.intent} ${to.path}` : `removed ${path}`
    setField(turn, `unit.${unitId}.files`, files, `${change} in ${unitLabel(unit)}`)
    // A path that was listed already is no new row, so comparing the lists would not show the move.
    if (isListed) followFiles(turn, requireUnit(turn, unitId), [{ from: wrong, to }])
  },

  /** Answers a finding of a design's review. Two members may answer the same one, so a repeat changes nothing. */
  mendFiles(turn, { unitId, remove, add }) {
    const unit = requireUnit(turn, unitId)
    const kept = unit.files.filter((file) => file.path.trim() !== remove?.path || file.intent !== remove.intent)
    const added = add.filter(({ path }) => !kept.some((file) => file.path.trim() === path))
    const changes = [
      ...(kept.length < unit.files.length ? [`removed ${remove?.path}`] : []),
      ...(added.length > 0 ? [`added ${listOf(added.map(({ path }) => path))}`] : []),
    ]
    if (changes.length === 0) return
    const files = parseInput(unitFields.files, [...kept, ...added])
    setField(turn, `unit.${unitId}.files`, files, `${listOf(changes)} in ${unitLabel(unit)}`)
  },
}
