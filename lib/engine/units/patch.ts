import { z } from 'zod'
import { designFields, unitFields, unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { GENERATED_FIELDS, isGenerated, isGeneratedRisk } from '@/lib/engine/generated/generate'
import { idSchema, LIMITS } from '@/lib/engine/limits'
import { findField } from '@/lib/engine/plan/fields'
import { merge } from '@/lib/engine/plan/merge'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'
import { mergeUnits } from './merge-units'

const MOST_FIELDS = 20

/** Units, and other fields of a plan by their addresses. */
export interface Snapshot {
  units: Unit[]
  fields: Record<string, unknown>
}

const sideSchema = z.object({
  /** The ids of all units. */
  order: z
    .array(idSchema)
    .max(LIMITS.units)
    .refine((ids) => new Set(ids).size === ids.length, 'Each unit needs its own id.'),
  /** Only those that differ on the other side. */
  units: z.array(z.object({ id: idSchema, number: z.int().min(0), ...unitFields })).max(LIMITS.units),
  fields: z
    .record(z.string().max(200), z.unknown())
    .refine((fields) => Object.keys(fields).length <= MOST_FIELDS, 'That changes too many fields at once.'),
})

/** A change with what it started from, so that it can be merged with others, and taken back by swapping its sides. */
export const patchSchema = z.object({ from: sideSchema, to: sideSchema })
export type Patch = z.infer<typeof patchSchema>

export const DESIGN_FIELDS = Object.keys(designFields).map((name) => `design.${name}`)

export function snapshotOf(plan: Plan, fields: string[] = DESIGN_FIELDS): Snapshot {
  const found = fields.flatMap((field): [string, unknown][] => {
    const value = findField(plan, field)?.value
    return value === undefined ? [] : [[field, value]]
  })
  return { units: plan.design?.units ?? [], fields: Object.fromEntries(found) }
}

/** Null when the two are the same. */
export function patchBetween(before: Snapshot, after: Snapshot): Patch | null {
  if (sameJson(before, after)) return null
  const side = ({ units, fields }: Snapshot, other: Snapshot): Patch['from'] => {
    const others = new Map(other.units.map((unit) => [unit.id, unit]))
    return {
      order: units.map(({ id }) => id),
      units: units.filter((unit) => !sameJson(unit, others.get(unit.id))),
      fields: Object.fromEntries(
        Object.entries(fields).filter(([name, value]) => !sameJson(value, other.fields[name])),
      ),
    }
  }
  return { from: side(before, after), to: side(after, before) }
}

/** What a person changed from one plan to the next. What the engine wrote is left out, since it follows by itself. */
export function patchOfStep(before: Plan, after: Plan, field?: string): Patch | null {
  const followed: string[] = GENERATED_FIELDS.filter((each) => isGenerated(before, each) && isGenerated(after, each))
  const fields = [...DESIGN_FIELDS.filter((each) => !followed.includes(each)), ...(field ? [field] : [])]
  const side = (plan: Plan): Snapshot => {
    const snapshot = snapshotOf(plan, field?.startsWith('unit.') ? [] : fields)
    const written = plan.delivery?.risks.filter((row) => !isGeneratedRisk(plan, row))
    return written ? { ...snapshot, fields: { 'delivery.risks': written, ...snapshot.fields } } : snapshot
  }
  return patchBetween(side(before), side(after))
}

export function reversed({ from, to }: Patch): Patch {
  return { from: to, to: from }
}

export interface Clash {
  /** A field's address, or `unit.<id>` for a unit that one side removed. */
  place: string
  /** Such as "the goal of U2". */
  description: string
}

/** Both sides' changes to `base`. Where they changed the same part, it holds `mine`. `plan` names the parts. */
export function mergeSnapshots(
  plan: Plan,
  [base, mine, theirs]: [Snapshot, Snapshot, Snapshot],
): { merged: Snapshot; clashes: Clash[] } {
  const { units, clashes } = mergeUnits(base.units, mine.units, theirs.units)
  const fields = Object.keys(mine.fields).map((place) => ({
    place,
    ...merge(base.fields[place], mine.fields[place], theirs.fields[place]),
  }))
  const about = (place: string, otherwise: string): Clash => ({
    place,
    description: findField(plan, place)?.description ?? otherwise,
  })
  return {
    merged: { units, fields: Object.fromEntries(fields.map(({ place, value }) => [place, value])) },
    clashes: [
      ...fields.flatMap(({ place, clashed }) => (clashed ? about(place, 'a part of the plan') : [])),
      ...clashes.map(({ unit, field }) => about(`unit.${unit.id}${field ? `.${field}` : ''}`, unitLabel(unit))),
    ],
  }
}

/** The patch merged with what the plan holds now. */
export function mergePatch(plan: Plan, { from, to }: Patch): ReturnType<typeof mergeSnapshots> {
  const present = snapshotOf(plan, Object.keys(to.fields))
  const whole = ({ order, units, fields }: Patch['from']): Snapshot => {
    const known = new Map([...present.units, ...units].map((unit) => [unit.id, unit]))
    return { units: order.flatMap((id) => known.get(id) ?? []), fields }
  }
  return mergeSnapshots(plan, [whole(from), whole(to), present])
}
