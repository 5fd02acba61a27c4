import { titleOf } from '@/lib/engine/assessment/title'
import { capitalised, shortened } from '@/lib/engine/assessment/wording'
import { LIMITS } from '@/lib/engine/limits'
import { askIndexOf, isOrder } from './ask'
import { criteriaOf, itemsOf, standsAlone, turned } from './criteria'
import { readInstruction } from './instruction'
import { outcomeOf } from './outcome'
import { readRequest, requestWithout, textsOf, type Statement } from './read-request'
import { sharedCount, stemsOf, withoutStop, withStop } from './words'

export interface StatedRequest {
  problem: string
  intendedBehavior: string
  /** All that the request gives, which may be more than a Scope should hold. */
  criteria: string[]
  additionalContext: string
}

export const MOST_SUCCESS_CRITERIA = 3
const MOST_CRITERIA = 12

/** What a request says, in the terms of a Scope. Every word that matters is the author's. */
export function stateRequest(request: string): StatedRequest {
  const statements = readRequest(request)
  const criteria = distinct(criteriaOf(statements, request))
    .slice(0, MOST_CRITERIA)
    .map((text) => shortened(capitalised(withoutStop(text)), LIMITS.lineCharacters))
  // A list that has become the criteria is not said again.
  const taken = statements.filter(
    (statement, index) =>
      index > 0 &&
      (statement.listed || statement.section === 'criteria') &&
      itemsOf(statement).every((text) => criteria.includes(capitalised(withoutStop(turned(text))))),
  )
  const whole = (taken.length > 0 && requestWithout(request, taken)) || request.trim()
  const isShortProse = whole.length <= LIMITS.problemCharacters && !/[\r\n]/.test(whole)
  const problem = isShortProse ? whole : problemOf(statements, request)
  return {
    problem,
    intendedBehavior: behaviourOf(statements, criteria, taken.length > 0),
    criteria,
    additionalContext: problem === whole ? '' : whole,
  }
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

function behaviourOf(statements: Statement[], criteria: string[], hasOwnList: boolean): string {
  const expected = textsOf(statements, 'expected').filter(standsAlone)
  if (expected.length > 0)
    return expected
      .slice(0, 5)
      .map((text) => capitalised(withStop((readInstruction(text) && outcomeOf(text)) ?? text)))
      .join(' ')
  const first = statements[askIndexOf(statements)]
  const isListed = criteria.length > 3 || textsOf(statements, 'criteria').length > 0
  if (!isListed && !hasOwnList) return criteria.map(withStop).join(' ')
  const headline = first?.section === 'body' && !first.listed ? outcomeOf(first.text) : null
  if (hasOwnList) {
    const aim = headline ?? (first && isOrder(first.text) ? first.text : (criteria[0] ?? ''))
    // The Scope has no other place for criteria past its limit.
    const further = criteria.slice(MOST_SUCCESS_CRITERIA).map((text) => `- ${text}`)
    return [capitalised(withStop(aim)), '', ...further].join('\n').trim()
  }
  const lead = headline && !criteria.includes(headline) ? [`${withStop(headline)}\n`] : []
  return [...lead, ...criteria.map((text) => `- ${text}`)].join('\n')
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
