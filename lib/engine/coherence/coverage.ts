import type { Tie, Unit } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'
import type { Plan } from '@/lib/engine/plan/plan'
import { criteriaOf } from '@/lib/engine/tasks/unit-rows'
import { withoutStop } from '@/lib/text/wording'
import { stemsIn } from '@/lib/text/words'

type Covered = Pick<Plan, 'scope' | 'design'>

/** Two texts with the same key are the same sentence, whatever their case, spacing and full stop. */
export function sentenceKey(text: string): string {
  return withoutStop(text.trim()).replace(/\s+/g, ' ').toLowerCase()
}

export function successCriteriaOf({ scope }: Pick<Plan, 'scope'>): Criterion[] {
  return criteriaOf({ criteria: scope?.successCriteria ?? [] })
}

/** The ties that hold now: those that someone made and nothing has outdated, and one for each word-for-word copy. */
export function standingTies(plan: Covered): Tie[] {
  const criteria = plan.design?.units.flatMap(criteriaOf) ?? []
  const ids = new Set(criteria.map(({ id }) => id))
  const copies = new Map(criteria.toReversed().map(({ id, text }) => [sentenceKey(text), id]))
  return successCriteriaOf(plan).flatMap(({ id: successId, text }) => {
    const made = (plan.design?.ties ?? []).filter(
      (tie) => tie.successId === successId && ids.has(tie.criterionId) && sentenceKey(tie.text) === sentenceKey(text),
    )
    const criterionId = copies.get(sentenceKey(text))
    return made.length > 0 || criterionId === undefined ? made : { successId, text, criterionId }
  })
}

/** The success criteria that no unit delivers, and so no task will. An imported plan has no Scope of its own. */
export function uncoveredCriteria(plan: Covered & Pick<Plan, 'origin'>): Criterion[] {
  if (!plan.design || plan.origin) return []
  const covered = new Set(standingTies(plan).map(({ successId }) => successId))
  return successCriteriaOf(plan).filter(({ id }) => !covered.has(id))
}

/** Stores the ties of copies, so that they outlast a rewording of the unit's criterion. */
export function keepTies(plan: Covered): void {
  const { scope, design } = plan
  if (!design) return
  const standing = standingTies(plan)
  // One whose success criterion is being retyped may hold again in a moment.
  const waiting = (design.ties ?? []).filter(
    ({ successId }) =>
      scope?.successCriteria.some(({ id }) => id === successId) && !standing.some((tie) => tie.successId === successId),
  )
  design.ties = [...standing, ...waiting]
}

/** The unit that shares most words with a criterion, and else the last, which the others lead up to. */
export function likeliestUnit({ text }: Criterion, units: Unit[]): Unit | undefined {
  const asked = [...stemsIn(text)]
  const shared = ({ name, goal, criteria, files }: Unit): number => {
    const said = stemsIn([name, goal, ...criteria.map((each) => each.text), ...files.map(({ path }) => path)].join(' '))
    return asked.filter((stem) => said.has(stem)).length
  }
  return units
    .map((unit) => ({ unit, score: shared(unit) }))
    .sort((a, b) => a.score - b.score)
    .at(-1)?.unit
}
