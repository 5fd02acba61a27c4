import { z } from 'zod'
import { deliveryFields } from '@/lib/engine/artifacts/delivery'
import { designFields, unitFields, unitLabel } from '@/lib/engine/artifacts/design'
import { researchFields } from '@/lib/engine/artifacts/research'
import { scopeFields } from '@/lib/engine/artifacts/scope'
import { handOffFields } from '@/lib/engine/engineering/hand-off'
import { LIMITS, requiredText } from '@/lib/engine/limits'
import { findTaskField } from '@/lib/engine/tasks/task-fields'
import { ARTIFACT_NAMES, type ArtifactKind } from './phases'
import { INTERACTION_MODES, type Plan } from './plan'
import type { FoundField } from './turn'

export const modeSchema = z.enum(
  INTERACTION_MODES,
  `The interaction mode must be one of: ${INTERACTION_MODES.join(', ')}.`,
)

const SHAPES = {
  plan: { title: requiredText('A title', LIMITS.titleCharacters), mode: modeSchema },
  scope: scopeFields,
  research: researchFields,
  design: designFields,
  delivery: deliveryFields,
  unit: unitFields,
  handOff: handOffFields,
}
type Part = keyof typeof SHAPES

type NamesHolding<Shape, Value> = {
  [Name in keyof Shape & string]: [z.output<Shape[Name]>, Value] extends [Value, z.output<Shape[Name]>] ? Name : never
}[keyof Shape & string]

/** The addresses of the fields that hold this type, such as `scope.problem` or `unit.<id>.name` for a string. */
export type FieldHolding<Value> = {
  [Each in Part]: `${Each extends 'unit' ? `unit.${string}` : Each}.${NamesHolding<(typeof SHAPES)[Each], Value>}`
}[Part]

function isPart(part: string | undefined): part is Part {
  return part !== undefined && Object.hasOwn(SHAPES, part)
}

/** Null when the address is wrong, or what it names does not exist in this plan. */
export function findField(plan: Plan, field: string): FoundField | null {
  const [part, ...rest] = field.split('.')
  const name = rest.pop() ?? ''
  if (part === 'task') return findTaskField(plan, rest.join('.'), name)
  if (!isPart(part) || rest.length !== (part === 'unit' ? 1 : 0)) return null
  const schema = Object.entries<z.ZodType>(SHAPES[part]).find(([candidate]) => candidate === name)?.[1]
  if (!schema) return null
  const found = (
    holder: object,
    holderName: string,
    kind: ArtifactKind | null,
    put: (change: object) => Plan,
  ): FoundField => ({
    schema,
    kind,
    value: Reflect.get(holder, name),
    description: `the ${SCREEN_NAMES.get(name) ?? inWords(name)} of ${holderName}`,
    with: (value) => put({ [name]: value }),
  })

  if (part === 'plan') return found(plan, 'the plan', null, (change) => ({ ...plan, ...change }))
  if (part === 'handOff') {
    const { engineering } = plan
    return (
      engineering &&
      found(engineering.handOff, 'the hand-off', null, (change) => ({
        ...plan,
        engineering: { ...engineering, handOff: { ...engineering.handOff, ...change } },
      }))
    )
  }
  if (part !== 'unit') {
    const artifact = plan[part]
    return (
      artifact &&
      found(artifact, `the ${ARTIFACT_NAMES[part]}`, part, (change) => ({
        ...plan,
        [part]: { ...artifact, ...change },
      }))
    )
  }
  const { design } = plan
  const unit = design?.units.find(({ id }) => id === rest[0])
  if (!design || !unit) return null
  return found(unit, unitLabel(unit), 'design', (change) => ({
    ...plan,
    design: { ...design, units: design.units.map((other) => (other === unit ? { ...unit, ...change } : other)) },
  }))
}

/** The fields that people know by another name than the one that they are stored under. */
const SCREEN_NAMES = new Map([
  ['mode', 'pausing'],
  ['domain', 'kind of request'],
  ['summary', 'findings'],
  ['technicalDesign', 'high-level design'],
  ['stage', 'kind of work'],
  ['dependsOn', 'dependencies'],
  ['tierPreference', 'depth'],
])

function inWords(name: string): string {
  return name === 'dependsOn' ? 'dependencies' : name.replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`)
}

export function fieldsOf(plan: Plan, kind: ArtifactKind): string[] {
  const units = kind === 'design' ? (plan.design?.units ?? []) : []
  return [
    ...Object.keys(SHAPES[kind]).map((name) => `${kind}.${name}`),
    ...units.flatMap(({ id }) => Object.keys(unitFields).map((name) => `unit.${id}.${name}`)),
  ]
}

export function versionOf(plan: Plan, field: string): number {
  return plan.fieldVersions[field] ?? 0
}

export function bumpVersion(plan: Plan, field: string): void {
  plan.fieldVersions[field] = versionOf(plan, field) + 1
}
