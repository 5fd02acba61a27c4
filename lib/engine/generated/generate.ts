import type { Delivery, RiskRow } from '@/lib/engine/artifacts/delivery'
import type { Design, Generated } from '@/lib/engine/artifacts/design'
import { shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { hashOfJson, sameJson } from '@/lib/engine/same-json'
import { operationsOf, overviewOf } from './delivery-text'
import { approachOf, rolloutNotesOf, technicalDesignOf, type Sources } from './design-text'
import { riskRowsOf } from './risk-rows'

/** The texts that follow the plan until someone edits them. A later one may read an earlier one. */
const WRITERS = {
  'design.approach': approachOf,
  'design.technicalDesign': technicalDesignOf,
  'design.rolloutNotes': rolloutNotesOf,
  'delivery.overview': overviewOf,
  'delivery.operations': operationsOf,
}
export type GeneratedField = keyof typeof WRITERS
export const GENERATED_FIELDS = Object.keys(WRITERS) as [GeneratedField, ...GeneratedField[]]

type Artifacts = Pick<Plan, 'scope' | 'research' | 'design' | 'delivery'>

function placeOf(field: GeneratedField): ['design' | 'delivery', string] {
  return field.split('.') as ['design' | 'delivery', string]
}

export function textOf(plan: Artifacts, field: GeneratedField): string {
  const [kind, name] = placeOf(field)
  return String(Reflect.get(plan[kind] ?? {}, name) ?? '')
}

function markOf(value: string | RiskRow): string {
  return hashOfJson(value).slice(0, 16)
}

/** Records that the engine wrote this field or risk row as it now stands. */
export function markGenerated(artifact: { generated?: Generated }, name: string, value: string | RiskRow): void {
  artifact.generated = { ...artifact.generated, [name]: markOf(value) }
}

export function isGenerated(plan: Artifacts, field: GeneratedField): boolean {
  return plan[placeOf(field)[0]]?.generated?.[field] === markOf(textOf(plan, field))
}

export function isGeneratedRisk({ delivery }: Artifacts, row: RiskRow): boolean {
  return delivery?.generated?.[row.id] === markOf(row)
}

/** The text, if a person or an agent wrote it. What the engine wrote only repeats the units. */
export function writtenText(plan: Artifacts, field: GeneratedField): string {
  return isGenerated(plan, field) ? '' : textOf(plan, field).trim()
}

export function generatedText({ scope, research, design }: Artifacts, field: GeneratedField): string {
  return design ? shortened(WRITERS[field]({ scope, research, design }), LIMITS.textCharacters) : ''
}

export function generate(plan: Artifacts, field: GeneratedField): void {
  const [kind, name] = placeOf(field)
  const artifact = plan[kind]
  if (!artifact) return
  const text = generatedText(plan, field)
  Reflect.set(artifact, name, text)
  markGenerated(artifact, field, text)
}

/** A row that someone edited stays as it is, and one that they removed stays away. */
function generateRisks(sources: Sources, delivery: Delivery): void {
  const marks = delivery.generated ?? {}
  const fresh = new Map(riskRowsOf(sources, delivery.hazards).map((row) => [row.id, row]))
  const kept = delivery.risks.filter((row) => marks[row.id] !== markOf(row) || fresh.has(row.id))
  const added = [...fresh.values()].filter(({ id }) => !marks[id] && !kept.some((row) => row.id === id))
  const ended = delivery.risks.filter((row) => !kept.includes(row)).map(({ id }) => id)
  delivery.generated = Object.fromEntries(Object.entries(marks).filter(([name]) => !ended.includes(name)))
  delivery.risks = [...kept, ...added].map((row) => {
    const now = fresh.get(row.id)
    if (!now || !(added.includes(row) || marks[row.id] === markOf(row))) return row
    markGenerated(delivery, now.id, now)
    return now
  })
}

/** Writes every generated part of a new draft. */
export function withGeneratedDesign(plan: Artifacts, drafted: Design): Design {
  const design = { ...drafted }
  for (const field of GENERATED_FIELDS) generate({ ...plan, design, delivery: null }, field)
  return design
}

/** A design whose generated text is brought up to date with its units. */
export function regenerated(plan: Artifacts, changed: Design): Design {
  const artifacts = { ...plan, design: { ...changed }, delivery: null }
  for (const field of GENERATED_FIELDS) if (isGenerated(artifacts, field)) generate(artifacts, field)
  return artifacts.design
}

export function withGeneratedDelivery(plan: Sources, drafted: Delivery): Delivery {
  const delivery = { ...drafted }
  for (const field of GENERATED_FIELDS) if (placeOf(field)[0] === 'delivery') generate({ ...plan, delivery }, field)
  generateRisks(plan, delivery)
  return delivery
}

/**
 * Rewrites what nobody has edited. Only a text whose sources changed is touched, so that a release which words it
 * differently reopens no gate by itself.
 */
export function followSources(plan: Artifacts, before: Artifacts): void {
  for (const field of GENERATED_FIELDS) {
    const isReplaced = textOf(plan, field) !== textOf(before, field)
    if (isGenerated(plan, field) && (isReplaced || generatedText(plan, field) !== generatedText(before, field)))
      generate(plan, field)
  }
  const { design, delivery } = plan
  if (!design || !delivery?.generated) return
  const earlier = before.design && riskRowsOf({ ...before, design: before.design }, delivery.hazards)
  const isReplaced = !sameJson(delivery.generated, before.delivery?.generated)
  if (isReplaced || !sameJson(earlier, riskRowsOf({ ...plan, design }, delivery.hazards)))
    generateRisks({ ...plan, design }, delivery)
}
