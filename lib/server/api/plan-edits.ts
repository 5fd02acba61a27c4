import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { deliveryFields } from '@/lib/engine/artifacts/delivery'
import { alternativeSchema, designFields, unitFields, unitFileSchema, unitLabel } from '@/lib/engine/artifacts/design'
import { researchFields } from '@/lib/engine/artifacts/research'
import { criterionSchema, scopeFields } from '@/lib/engine/artifacts/scope'
import { ARTIFACT_KINDS } from '@/lib/engine/history/content'
import { idSchema, LIMITS, requiredText } from '@/lib/engine/limits'
import type { Command } from '@/lib/engine/plan/decide'
import { versionOf } from '@/lib/engine/plan/fields'
import { ARTIFACT_NAMES } from '@/lib/engine/plan/phases'
import type { Person } from '@/lib/engine/plan/person'
import type { Artifacts, Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { triageCommands, triageFields } from './plan-triage'

/** Each field of each unit is a command of its own, and all share one short transaction. */
const UNITS_AT_ONCE = 25

const version = z.int().min(0).describe('The version of this part as you last read it.')
const criteria = z.array(criterionSchema.shape.text).max(LIMITS.tasks)

const EDITABLE = {
  scope: {
    problem: scopeFields.problem.describe(
      `A plan cannot move on with over ${LIMITS.problemCharacters} characters here.`,
    ),
    intendedBehavior: scopeFields.intendedBehavior,
    successCriteria: criteria,
    additionalContext: scopeFields.additionalContext,
  },
  research: researchFields,
  design: { ...designFields, alternatives: z.array(alternativeSchema.omit({ id: true }).strict()).max(20) },
  delivery: { overview: deliveryFields.overview, operations: deliveryFields.operations },
  unit: {
    ...unitFields,
    stage: z.int().min(1).max(3).describe('1 foundation, 2 integration, 3 rollout.'),
    dependsOn: unitFields.dependsOn.describe('Ids of units, such as U1.'),
    files: z
      .array(unitFileSchema.strict())
      .max(1_000)
      .describe('Paths from the repository’s root. Gates check each one.'),
    criteria: criteria.describe('Each becomes one task with one test.'),
    scenarios: unitFields.scenarios.describe('Each reads “name: input -> outcome”.'),
  },
}

/** Units name what they wait for as tasks do. */
const { dependsOn: dependencies, ...ofUnit } = EDITABLE.unit

export const editFields = {
  title: requiredText('A title', LIMITS.titleCharacters).optional(),
  ...triageFields,
  scope: z.strictObject(EDITABLE.scope).partial().extend({ version }).optional(),
  research: z.strictObject(EDITABLE.research).partial().extend({ version }).optional(),
  design: z.strictObject(EDITABLE.design).partial().extend({ version }).optional(),
  delivery: z.strictObject(EDITABLE.delivery).partial().extend({ version }).optional(),
  units: z
    .array(z.strictObject({ id: idSchema, version, ...ofUnit, dependencies }).partial())
    .max(UNITS_AT_ONCE, `Send at most ${UNITS_AT_ONCE} units at once.`)
    .default([])
    .describe('With id and version, changes that unit. Without, adds one; new units count up from design.nextUnitId.'),
  removeUnits: z.array(idSchema).max(UNITS_AT_ONCE).default([]).describe('Ids of units.'),
}
type Edits = z.output<z.ZodObject<typeof editFields>>

type Part = keyof Artifacts | `unit.${string}`

/** It rises whenever one of the part's fields changes. */
export function partVersion(plan: Plan, part: Part): number {
  const fields = EDITABLE[ARTIFACT_KINDS.find((kind) => kind === part) ?? 'unit']
  return Object.keys(fields).reduce((sum, name) => sum + versionOf(plan, `${part}.${name}`), 0)
}

/** Tasks and comments hang on ids. An item keeps its id if it stays, or is reworded in its place. */
function withIds<Key extends string, Item extends Record<Key, string>>(
  items: Item[] | undefined,
  before: (Record<Key, string> & { id: string })[],
  key: Key,
): (Item & { id: string })[] | undefined {
  if (!items) return undefined
  const unused = new Set(before)
  const take = (old: (typeof before)[number] | undefined): string | null => (old && unused.delete(old) ? old.id : null)
  const textOf = (item: Record<Key, string>): string => item[key]
  const kept = items.map((item) => take([...unused].find((old) => textOf(old) === textOf(item))))
  return items.map((item, index) => ({ id: kept[index] ?? take(before[index]) ?? randomUUID(), ...item }))
}

function asCriteria(texts: string[] | undefined): { text: string }[] | undefined {
  return texts?.map((text) => ({ text }))
}

function editsOf(
  plan: Plan,
  part: Part,
  name: string,
  fields: { version?: number } & Record<string, unknown>,
): Command[] {
  const { version: seen, ...values } = fields
  if (seen === undefined)
    refuse('invalid', `Send the version of ${name} that you read with its id.`, { field: 'units' })
  if (seen !== partVersion(plan, part)) {
    refuse('stale', `${name} is not at the version that you sent. Read the plan again, and edit what is there now.`)
  }
  return Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => ({
      type: 'edit',
      field: `${part}.${key}`,
      value,
      version: versionOf(plan, `${part}.${key}`),
    }))
}

function drafted<Kind extends keyof Artifacts>(plan: Plan, kind: Kind): NonNullable<Plan[Kind]> {
  return (
    plan[kind] ?? refuse('conflict', `The plan has no ${ARTIFACT_NAMES[kind]} yet. Advance it to that phase first.`)
  )
}

function unitCommands(plan: Plan, { units, removeUnits }: Edits): Command[] {
  if (units.length + removeUnits.length === 0) return []
  const design = drafted(plan, 'design')
  let number = design.nextUnitNumber
  const changes = units.map(({ id, ...change }) => ({
    label: id ?? unitLabel({ number: number++ }),
    isNew: !id,
    change,
  }))
  const added = changes.filter(({ isNew }) => isNew).map(({ label }) => [label, randomUUID()] as const)
  const ids = new Map([...design.units.map((unit) => [unitLabel(unit), unit.id] as const), ...added])
  const idOf = (label: string): string =>
    ids.get(label) ?? refuse('invalid', `The design has no unit ${label}. To add a unit, send it without an id.`)
  return [
    ...added.map(([, unitId]): Command => ({ type: 'addUnit', unitId })),
    ...changes.flatMap(({ label, isNew, change: { dependencies: labels, ...change } }) => {
      const before = design.units.find(({ id }) => id === idOf(label))
      return editsOf(plan, `unit.${idOf(label)}`, label, {
        ...change,
        version: isNew ? 0 : change.version,
        dependsOn: labels?.map(idOf),
        criteria: withIds(asCriteria(change.criteria), before?.criteria ?? [], 'text'),
      })
    }),
    ...removeUnits.map((label): Command => ({ type: 'removeUnit', unitId: idOf(label) })),
  ]
}

export function editCommands(plan: Plan, edits: Edits, members: Person[], caller: Person): Command[] {
  const { title, scope, research, design, delivery } = edits
  const commands = triageCommands(edits, members, caller)
  if (title) commands.push({ type: 'edit', field: 'plan.title', value: title, version: versionOf(plan, 'plan.title') })
  if (scope) {
    const successCriteria = withIds(asCriteria(scope.successCriteria), drafted(plan, 'scope').successCriteria, 'text')
    commands.push(...editsOf(plan, 'scope', 'The scope', { ...scope, successCriteria }))
  }
  if (research) {
    drafted(plan, 'research')
    commands.push(...editsOf(plan, 'research', 'The research', research))
  }
  if (design) {
    const alternatives = withIds(design.alternatives, drafted(plan, 'design').alternatives, 'name')
    commands.push(...editsOf(plan, 'design', 'The design', { ...design, alternatives }))
  }
  if (delivery) {
    drafted(plan, 'delivery')
    commands.push(...editsOf(plan, 'delivery', 'The delivery', delivery))
  }
  commands.push(...unitCommands(plan, edits))
  return commands.length > 0 ? commands : refuse('invalid', 'Name at least one field to change.')
}
