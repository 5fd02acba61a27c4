import { titleOf } from '@/lib/engine/assessment/title'
import { capitalised, shortened, withoutStop, withStop } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import { askIndexOf, isOrder, isWish } from './ask'
import { criteriaOf, itemsOf, standsAlone } from './criteria'
import { readRequest, requestWithout, textsOf, type Statement } from './read-request'
import { sharedCount, stemsOf } from '@/lib/text/words'

export interface StatedRequest {
  problem: string
  intendedBehavior: string
  criteria: string[]
  additionalContext: string
}

/** What a request says, in the terms of a Scope. Every word that matters is the author's. */
export function stateRequest(request: string): StatedRequest {
  const statements = readRequest(request)
  const found = criteriaOf(statements, request)
  // Two items of a list may differ in a little word, as "before" and "after" do, so only a repeat is left out.
  const isListed = statements.some(({ section, listed }) => listed || section === 'criteria')
  const criteria = [...new Set((isListed ? found : distinct(found)).map(asCriterion))].slice(0, LIMITS.tasks)
  // A list that has become the criteria is not said again.
  const taken = statements.filter(
    (statement, index) =>
      index > 0 &&
      (statement.listed || statement.section === 'criteria') &&
      itemsOf(statement).every((text) => criteria.includes(asCriterion(text))),
  )
  const whole = (taken.length > 0 && requestWithout(request, taken)) || request.trim()
  const isShortProse = whole.length <= LIMITS.problemCharacters && !/[\r\n]/.test(whole)
  const problem = isShortProse ? whole : problemOf(statements, request)
  return {
    problem,
    intendedBehavior: behaviorOf(statements, criteria, taken.length > 0),
    criteria,
    additionalContext: problem === whole ? '' : whole,
  }
}

function asCriterion(text: string): string {
  return shortened(capitalised(withoutStop(text)), LIMITS.lineCharacters)
}

function problemOf(statements: Statement[], request: string): string {
  const body = statements.filter(({ section, listed }, index) => section === 'body' && (!listed || index === 0))
  const [first = titleOf(request), ...others] = distinct([
    ...body.map(({ text }) => text),
    ...textsOf(statements, 'actual'),
  ])
  let problem = shortened(capitalised(withStop(first)), LIMITS.problemCharacters)
  // A sentence that ends in a colon leads into code or a list that is left out here.
  for (const sentence of others.filter((text) => !text.endsWith(':') && stemsOf(text).size > 1).slice(0, 3)) {
    const longer = `${problem} ${capitalised(withStop(sentence))}`
    if (longer.length > LIMITS.problemCharacters) break
    problem = longer
  }
  return problem
}

function behaviorOf(statements: Statement[], criteria: string[], hasOwnList: boolean): string {
  const expected = textsOf(statements, 'expected').filter(standsAlone)
  const asSentences = (texts: string[]): string => texts.map((text) => capitalised(withStop(text))).join(' ')
  if (expected.length > 0) return asSentences(expected.slice(0, 5))
  if (!hasOwnList) return asSentences(criteria)
  const ask = statements[askIndexOf(statements)]?.text ?? ''
  return asSentences(isOrder(ask) || isWish(ask) ? [ask] : criteria.slice(0, 1))
}

/** Leaves out a text that adds no word to an earlier one. */
function distinct(texts: string[]): string[] {
  const kept: { text: string; stems: Set<string> }[] = []
  for (const text of texts.slice(0, 200)) {
    const stems = new Set([...stemsOf(text), ...(text.match(/\d+|\b(?:not|no|never|cannot)\b/g) ?? [])])
    if (!kept.some((other) => sharedCount(stems, other.stems) === stems.size)) kept.push({ text, stems })
  }
  return kept.map(({ text }) => text)
}
