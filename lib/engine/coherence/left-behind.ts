import { unitLabel, wordingOf, type Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import { GENERATED_FIELDS, isGenerated, textOf } from '@/lib/engine/generated/generate'
import type { Plan } from '@/lib/engine/plan/plan'
import { criteriaOf, pathsOf } from '@/lib/engine/tasks/unit-rows'
import { stemsIn } from '@/lib/text/words'
import { standingTies } from './coverage'
import { mentions, namesOf } from './mentions'

/** A field, or a unit, with the text that stands in it. */
interface Passage {
  place: string
  text: string
}

export interface StaleMention {
  /** A field such as `design.approach`, or `unit.<id>`. */
  place: string
  names: string[]
}

/** Generated text is not among them, since it follows the units. */
function passagesAboutUnits(plan: Plan): Passage[] {
  const written = GENERATED_FIELDS.filter((field) => !isGenerated(plan, field))
  const alternatives = plan.design?.alternatives.flatMap(({ name, tradeOff }) => [name, tradeOff]) ?? []
  const risks = plan.delivery?.risks.flatMap(({ risk, mitigation }) => [risk, mitigation]) ?? []
  return [
    ...written.map((field) => ({ place: field, text: textOf(plan, field) })),
    { place: 'design.alternatives', text: alternatives.join('\n') },
    { place: 'delivery.risks', text: risks.join('\n') },
    ...(plan.design?.units ?? []).map((unit) => ({
      place: `unit.${unit.id}`,
      text: [...wordingOf(unit), ...unit.scenarios].join('\n'),
    })),
  ]
}

export function staleMentions(plan: Plan, names = plan.leftBehind.names): StaleMention[] {
  if (names.length === 0) return []
  return passagesAboutUnits(plan)
    .map(({ place, text }) => ({ place, names: names.filter((name) => mentions(text, name)) }))
    .filter((found) => found.names.length > 0)
}

/** The parts that still use words which have left the Problem, by name, and those words. */
export function staleWords(plan: Plan, words = plan.leftBehind.words): { places: string[]; words: string[] } {
  if (words.length === 0 || !plan.scope || !plan.design) return { places: [], words: [] }
  const passages = [
    { place: 'the intended behavior', text: plan.scope.intendedBehavior },
    { place: 'the success criteria', text: plan.scope.successCriteria.map(({ text }) => text).join('\n') },
    ...plan.design.units.map((unit) => ({
      place: unitLabel(unit),
      text: [...wordingOf(unit), ...pathsOf(unit, 'create')].join('\n'),
    })),
  ]
  const inProblem = stemsIn(plan.scope.problem)
  const dropped = words.flatMap((word) =>
    [...stemsIn(word)].flatMap((stem) => (inProblem.has(stem) ? [] : { word, stem })),
  )
  const uses = passages.flatMap(({ place, text }) => {
    const said = stemsIn(text)
    return dropped.filter(({ stem }) => said.has(stem)).map(({ word }) => ({ place, word }))
  })
  return { places: [...new Set(uses.map(({ place }) => place))], words: [...new Set(uses.map(({ word }) => word))] }
}

/** The criteria that still get a task, though the success criterion that they delivered has been dropped. */
export function unaskedCriteria(
  plan: Plan,
  ids = plan.leftBehind.criteria ?? [],
): { unit: Unit; criterion: Criterion }[] {
  if (ids.length === 0) return []
  const unasked = new Set(ids)
  for (const { criterionId } of standingTies(plan)) unasked.delete(criterionId)
  return (plan.design?.units ?? []).flatMap((unit) =>
    criteriaOf(unit).flatMap((criterion) => (unasked.has(criterion.id) ? { unit, criterion } : [])),
  )
}

/** An alternative that comes with the change may well name what the change leaves out. */
function withoutNewAlternatives(plan: Plan, before: Plan): Plan {
  if (!plan.design) return plan
  const earlier = new Set(before.design?.alternatives.map(({ name, tradeOff }) => `${name}\n${tradeOff}`))
  const alternatives = plan.design.alternatives.filter(({ name, tradeOff }) => earlier.has(`${name}\n${tradeOff}`))
  return { ...plan, design: { ...plan.design, alternatives } }
}

/** Keeps what has just left the units or the Scope, for as long as some text still says it. */
export function noteLeftBehind(plan: Plan, before: Plan): void {
  const planned = namesOf(plan.design?.units ?? [])
  const gone = (names: Iterable<string>): string[] => [...names].filter((name) => !planned.has(name))
  const stale = [
    ...staleMentions(plan, gone(plan.leftBehind.names)),
    ...staleMentions(withoutNewAlternatives(plan, before), gone(namesOf(before.design?.units ?? []))),
  ]
  const isReworded = before.design !== null && before.scope?.problem !== plan.scope?.problem
  const formerWords = (isReworded && before.scope?.problem.match(/[\p{L}\p{N}]+/gu)) || []
  const asked = new Set(plan.scope?.successCriteria.map(({ id }) => id))
  // The stored ties include that of a success criterion which was emptied before it was removed.
  const untied = [...standingTies(before), ...(before.design?.ties ?? [])].flatMap(({ successId, criterionId }) =>
    asked.has(successId) ? [] : criterionId,
  )
  const criteria = unaskedCriteria(plan, [...(plan.leftBehind.criteria ?? []), ...untied])
  plan.leftBehind = {
    names: [...new Set(stale.flatMap(({ names }) => names))],
    words: staleWords(plan, [...plan.leftBehind.words, ...formerWords]).words,
    ...(criteria.length > 0 && { criteria: criteria.map(({ criterion }) => criterion.id) }),
  }
}
