import type { Unit } from '@/lib/engine/artifacts/design'
import { approvedDecisions, decisionLabel } from '@/lib/engine/engineering/engineering'
import { ARTIFACT_OF, type ArtifactKind } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import { sameJson } from '@/lib/engine/same-json'

export const ARTIFACT_KINDS: ArtifactKind[] = Object.values(ARTIFACT_OF)

/** What a plan says, apart from how far it has come: no gates, tasks or comments. */
export interface Content extends Pick<Plan, 'title' | ArtifactKind> {
  /** The approved engineering decisions, which the Design shows. */
  decisions: string[]
}

export function contentOf(plan: Plan): Content {
  const { title, scope, research, design, delivery } = plan
  const decisions = approvedDecisions(plan).map((decision) => `${decisionLabel(decision)}: ${decision.choice}`)
  return { title, scope, research, design, delivery, decisions }
}

export function isUntouched(before: Plan, after: Plan): boolean {
  return sameJson(contentOf(before), contentOf(after))
}

/** Kept in an artifact, but only as the present state of a look-up. */
const LOOK_UPS = ['scope.relatedPlans', 'research.searches']

/** The pieces in which content is stored, as JSON: the title, each field of an artifact, and each unit. */
export function partsOf(content: Content): Map<string, string> {
  const units = content.design?.units ?? []
  const artifacts = { ...content, design: content.design && { ...content.design, units: units.map(({ id }) => id) } }
  const parts: [string, unknown][] = [
    ['title', content.title],
    ['decisions', content.decisions],
    ...ARTIFACT_KINDS.flatMap((kind) =>
      Object.entries<unknown>({ ...artifacts[kind] }).map(([name, value]): [string, unknown] => [
        `${kind}.${name}`,
        value,
      ]),
    ),
    ...units.map((unit): [string, unknown] => [`unit.${unit.id}`, unit]),
  ]
  return new Map(
    parts
      .filter(([name, value]) => value !== undefined && !LOOK_UPS.includes(name))
      .map(([name, value]) => [name, JSON.stringify(value)]),
  )
}

/** The parts that differ, with null for one that is gone. */
export function changedParts(before: Content, after: Content): Map<string, string | null> {
  const [old, now] = [partsOf(before), partsOf(after)]
  const names = new Set([...old.keys(), ...now.keys()])
  return new Map(
    [...names].filter((name) => old.get(name) !== now.get(name)).map((name) => [name, now.get(name) ?? null]),
  )
}

/** In the format that the parts were stored in. */
export function contentFromParts(parts: Map<string, string>): Content {
  const read = (name: string): unknown => JSON.parse(parts.get(name) ?? 'null')
  const artifacts = ARTIFACT_KINDS.map((kind): [ArtifactKind, unknown] => {
    const names = [...parts.keys()].filter((name) => name.startsWith(`${kind}.`))
    const fields = names.map((name): [string, unknown] => [name.slice(kind.length + 1), read(name)])
    return [kind, fields.length > 0 ? Object.fromEntries(fields) : null]
  })
  const content = { title: read('title'), decisions: read('decisions'), ...Object.fromEntries(artifacts) } as Content
  if (content.design) content.design.units = (read('design.units') as string[]).map((id) => read(`unit.${id}`) as Unit)
  return content
}
