import { titleOf } from '@/lib/engine/assessment/title'
import { capitalised, shortened } from '@/lib/engine/assessment/wording'
import { LIMITS } from '@/lib/engine/limits'
import { clausesOf, readInstruction } from './instruction'
import { isComplaint, isWish, outcomeOf } from './outcome'
import { readRequest, type Section, type Statement } from './read-request'
import { sharedCount, stemsOf, withoutStop, withStop } from './words'

export interface StatedRequest {
  problem: string
  intendedBehavior: string
  /** All that the request gives, which may be more than a Scope should hold. */
  criteria: string[]
  additionalContext: string
}

const CHORE =
  /^(?:(?:fix|add|update|more|remove|run) )?(?:the )?(?:typos?|tests?|specs?|lint\w*|snap(?:shot)?s?|comments?|changelog|docs|clean ?up|tweaks?|wip|review|refactor|types?|unused \w+)$/i
const MOST_CRITERIA = 12

/** What a request says, in the terms of a Scope. Every word that matters is the author's. */
export function stateRequest(request: string): StatedRequest {
  const statements = readRequest(request)
  const criteria = distinct(criteriaOf(statements, request))
    .slice(0, MOST_CRITERIA)
    .map((text) => shortened(capitalised(withoutStop(text)), LIMITS.lineCharacters))
  const whole = request.trim()
  const isShortProse = whole.length <= LIMITS.problemCharacters && !/[\r\n]/.test(whole)
  const problem = isShortProse ? whole : problemOf(statements, request)
  return {
    problem,
    intendedBehavior: behaviourOf(statements, criteria),
    criteria,
    additionalContext: problem === whole ? '' : whole,
  }
}

function textsOf(statements: Statement[], section: Section): string[] {
  return statements.filter((statement) => statement.section === section).map(({ text }) => text)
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

function criteriaOf(statements: Statement[], request: string): string[] {
  const turned = (text: string): string => (readInstruction(text) || isWish(text) ? (outcomeOf(text) ?? text) : text)
  const given = textsOf(statements, 'criteria').filter((text) => !text.endsWith(':'))
  if (given.length > 0) return given.map(turned)
  const expected = textsOf(statements, 'expected').filter(standsAlone)
  if (expected.length > 0) return expected.slice(0, 3).map(turned)

  const [first, ...body] = statements.filter(({ section }) => section === 'body' || section === 'actual')
  const headline = first?.text ?? titleOf(request)
  const isReport =
    isComplaint(headline) || statements.some(({ section }) => section === 'actual' || section === 'steps')
  const items = body.filter(({ listed, text }) => listed && !CHORE.test(withoutStop(text))).map(({ text }) => text)
  const listed = (isReport ? items.filter((text) => isWish(text) || readInstruction(text)) : items).filter(
    (text) => stemsOf(text).size > 1 || !/^[ -~]*$/.test(text),
  )
  if (listed.length > 1) return [...(first?.listed ? [headline] : []), ...listed].map(turned)

  const asked = body
    .filter(
      ({ listed: isItem, text }) =>
        !isItem && standsAlone(text) && (isWish(text) || (!isReport && readInstruction(text))),
    )
    .flatMap(({ text }) => clausesOf(text))
    .slice(0, 3)
  const led = clausesOf(headline).flatMap((clause) => outcomeOf(clause) ?? (readInstruction(clause) ? clause : []))
  const stated = [...led, ...[...listed, ...asked].map(turned)]
  if (stated.length > 0) return stated
  return [
    isReport || /\b(?:bug|error|wrong|incorrect|broken|regression|crash|fail\w*|\w+Error)\b/i.test(headline)
      ? `This no longer happens: ${headline}`
      : headline,
  ]
}

/** A criterion is read apart from the request, so it cannot lean on "this" or on code that follows it. */
function standsAlone(text: string): boolean {
  const leaning =
    /:$|\?$|^(?:this|that|these|so|but|maybe|perhaps|i (?:think|guess|believe|am|can|have|will))\b|\b(?:above|below|following|PR|patch)\b/i
  return !leaning.test(text) && text.length <= 300 && (stemsOf(text).size > 1 || !/^[ -~]*$/.test(text))
}

function behaviourOf(statements: Statement[], criteria: string[]): string {
  const expected = textsOf(statements, 'expected').filter(standsAlone)
  if (expected.length > 0)
    return expected
      .slice(0, 5)
      .map((text) => capitalised(withStop(text)))
      .join(' ')
  const [first] = statements
  const isListed = criteria.length > 3 || textsOf(statements, 'criteria').length > 0
  if (!isListed) return criteria.map(withStop).join(' ')
  const headline = first?.section === 'body' && !first.listed ? outcomeOf(first.text) : null
  return [...(headline ? [`${withStop(headline)}\n`] : []), ...criteria.map((text) => `- ${text}`)].join('\n')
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
