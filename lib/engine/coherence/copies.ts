import { diffArrays } from 'diff'
import { titleOf } from '@/lib/engine/assessment/title'
import { isBlank, LIMITS } from '@/lib/engine/limits'
import { bumpVersion } from '@/lib/engine/plan/fields'
import type { Plan } from '@/lib/engine/plan/plan'
import { sentencesOf } from '@/lib/text/wording'
import { stemsIn } from '@/lib/text/words'
import { sentenceKey, successCriteriaOf } from './coverage'

/** What a sentence said, and what it says now. */
type Rewording = [old: string, now: string]

function isVariation([old, now]: Rewording): boolean {
  const [before, after] = [stemsIn(old), stemsIn(now)]
  return [...before].filter((stem) => after.has(stem)).length * 2 >= Math.max(before.size, after.size)
}

/** The whole text, and each sentence that another has taken the place of. */
function rewordingsOf(old: string, now: string): Rewording[] {
  if (old === now) return []
  const changes = diffArrays(sentencesOf(old), sentencesOf(now), { maxEditLength: 100 }) ?? []
  const sentences = changes.flatMap(({ removed, value }, at) => {
    const next = changes[at + 1]
    if (!removed || !next?.added || next.value.length !== value.length) return []
    return value.map((sentence, index): Rewording => [sentence, next.value[index] ?? sentence])
  })
  return [[old, now], ...sentences]
}

/** Rewords a field that was a copy of what has been reworded. */
function follow<Name extends string>(
  plan: Plan,
  field: string,
  holder: Record<Name, string>,
  name: Name,
  rewordings: Rewording[],
  limit: number,
): void {
  const key = sentenceKey(holder[name])
  const now = rewordings.find(([old]) => sentenceKey(old) === key)?.[1].trim()
  if (now === undefined || now === holder[name] || now.length > limit) return
  holder[name] = now
  bumpVersion(plan, field)
}

/**
 * A draft repeats the Problem's sentences as the behavior and the success criteria, and those as the units' criteria
 * and names. Such a copy follows its source for as long as the two read the same.
 */
export function followCopies(plan: Plan, before: Plan): void {
  const { scope, design } = plan
  if (!scope || !before.scope) return
  const { units, ties = [] } = design ?? { units: [] }
  // A full plan's Problem may be rewritten into an account of the trouble, which is no criterion.
  const carries = (rewording: Rewording): boolean => plan.pace === 'speed' || isVariation(rewording)
  const ofProblem = rewordingsOf(before.scope.problem, scope.problem).filter(carries)
  const ofScope = [...ofProblem, ...rewordingsOf(before.scope.intendedBehavior, scope.intendedBehavior).filter(carries)]
  follow(plan, 'scope.intendedBehavior', scope, 'intendedBehavior', ofProblem, LIMITS.textCharacters)
  for (const criterion of scope.successCriteria)
    follow(plan, 'scope.successCriteria', criterion, 'text', ofScope, LIMITS.lineCharacters)

  const success = new Map(successCriteriaOf(plan).map(({ id, text }) => [id, text]))
  const ofCriteria: Rewording[] = []
  for (const tie of ties) {
    const now = success.get(tie.successId) ?? tie.text
    const unit =
      now === tie.text ? undefined : units.find((each) => each.criteria.some(({ id }) => id === tie.criterionId))
    const criterion = unit?.criteria.find(({ id }) => id === tie.criterionId)
    if (!unit || !criterion || sentenceKey(criterion.text) !== sentenceKey(tie.text)) continue
    ofCriteria.push([tie.text, now])
    follow(plan, `unit.${unit.id}.criteria`, criterion, 'text', [[tie.text, now]], LIMITS.lineCharacters)
    tie.text = now
  }

  const sentences = [...ofScope, ...ofCriteria].filter((rewording) => !rewording.some(isBlank))
  const names = [...sentences.map(([old, now]): Rewording => [titleOf(old), titleOf(now)]), ...sentences]
  follow(plan, 'plan.title', plan, 'title', names, LIMITS.titleCharacters)
  for (const unit of units) {
    follow(plan, `unit.${unit.id}.name`, unit, 'name', names, LIMITS.titleCharacters)
    follow(plan, `unit.${unit.id}.goal`, unit, 'goal', sentences, LIMITS.textCharacters)
  }
}
