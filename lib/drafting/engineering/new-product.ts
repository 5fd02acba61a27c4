import { placedInside } from '@/lib/drafting/confine'
import { findFacts } from '@/lib/drafting/facts/find-facts'
import { briefOf, type Brief } from '@/lib/drafting/request/brief'
import { sharedCount, stemsOf } from '@/lib/text/words'
import {
  newUnit,
  type Alternative,
  type Design,
  type FileNote,
  type Unit,
  type UnitFile,
} from '@/lib/engine/artifacts/design'
import { shortened } from '@/lib/text/wording'
import { AREAS } from '@/lib/engine/engineering/areas'
import { CATALOGUE } from '@/lib/engine/engineering/catalogue/catalogue'
import { withGeneratedDesign } from '@/lib/engine/generated/generate'
import { LIMITS } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Snapshot } from '@/lib/repo/snapshot'
import { choicesOf, layoutOf, pathMaker, type Choices } from './chosen-stack'
import { productParts, type ProductPart } from './product-parts'
import { isNewProduct } from './situation'

const ALTERNATIVES = 2

/** Each part after those that it builds on. */
function ordered(parts: ProductPart[]): ProductPart[] {
  const placed = new Set<ProductPart>()
  const place = (part: ProductPart): void => {
    if (placed.has(part)) return
    for (const other of parts) if (part.after.includes(other.key)) place(other)
    placed.add(part)
  }
  parts.forEach(place)
  return [...placed]
}

/** A success criterion goes to the flow that shares most of its words, or else to the last. */
function placeCriteria(parts: ProductPart[], { criteria, title }: Brief): void {
  const flows = parts.filter(({ key }) => key.startsWith('flow'))
  const own = new Map(flows.map((flow) => [flow, stemsOf([flow.name, flow.goal, ...flow.criteria].join(' '))]))
  for (const criterion of criteria.filter((text) => !parts.some((part) => part.criteria.includes(text)))) {
    const shared = (flow: ProductPart): number => sharedCount(stemsOf(criterion), own.get(flow) ?? new Set())
    flows
      .toSorted((a, b) => shared(a) - shared(b))
      .at(-1)
      ?.criteria.push(criterion)
  }
  for (const flow of flows) if (flow.criteria.length === 0) flow.criteria.push(`“${title}” works from start to end`)
}

/** For the weightiest choices, the catalogue's next best. */
function alternativesTo(choices: Choices): Omit<Alternative, 'id'>[] {
  const areas = [...AREAS.filter((area) => choices[area]), ...AREAS]
  return [...new Set(areas)].slice(0, ALTERNATIVES).flatMap((area) => {
    const chosen = choices[area]?.option
    const [other] = CATALOGUE.filter(
      (option) => option.area === area && option !== chosen && !option.onlyWith,
    ).toSorted((a, b) => b.base - a.base)
    return other ? { name: other.choice, tradeOff: `${other.gain} ${other.cost}` } : []
  })
}

/** With no code to follow, the decisions make the units and the stack's conventions their files. Null for any other plan. */
export async function draftNewProduct(plan: Plan, snapshot: Snapshot, newId: () => string): Promise<Design | null> {
  const brief = briefOf(plan)
  if (!(brief.survey ?? plan.engineering) || !isNewProduct(await findFacts(snapshot), snapshot)) return null
  const choices = choicesOf(plan)
  const parts = ordered(productParts({ choices, layout: layoutOf(plan, choices) }, brief))
  placeCriteria(parts, brief)
  const fromTop = pathMaker(brief.survey?.name ?? '', plan.createdAt)
  const pathOf: typeof fromTop = (template, words) => placedInside(snapshot, fromTop(template, words))
  const ids = new Map(parts.map(({ key }) => [key, newId()]))
  const notes = new Map<string, FileNote>()

  const units = parts.map((part, index): Unit => {
    const needed = parts.filter(({ key }) => part.after.includes(key))
    // What a needed part already waits for goes without saying.
    const direct = needed.filter(({ key }) => !needed.some(({ after }) => after.includes(key)))
    const files = part.files.map((template): UnitFile => {
      const path = pathOf(template, part.words)
      const exists = notes.has(path) || snapshot.file(path) !== undefined
      if (!notes.has(path)) notes.set(path, { path, why: part.why, uses: [] })
      return { path, intent: exists ? 'modify' : 'create' }
    })
    return newUnit({
      id: ids.get(part.key) ?? newId(),
      number: index + 1,
      name: shortened(part.name, LIMITS.titleCharacters),
      goal: shortened(part.goal, LIMITS.textCharacters),
      stage: part.stage,
      dependsOn: direct.flatMap(({ key }) => ids.get(key) ?? []),
      files: part.test ? [...files, { path: pathOf(part.test, part.words), intent: 'test' }] : files,
      criteria: part.criteria.map((text) => ({ id: newId(), text })),
      scenarios: part.scenarios,
    })
  })
  return withGeneratedDesign(plan, {
    approach: '',
    technicalDesign: '',
    rolloutNotes: '',
    units,
    nextUnitNumber: units.length + 1,
    scoreOverrides: {},
    testExamples: [],
    fileNotes: [...notes.values()],
    alternatives: alternativesTo(choices).map((alternative) => ({ id: newId(), ...alternative })),
  })
}
