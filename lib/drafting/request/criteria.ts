import { titleOf } from '@/lib/engine/assessment/title'
import { withoutStop } from '@/lib/text/wording'
import { askIndexOf, isComplaint, isOrder, isWish } from './ask'
import { readInstruction } from './instruction'
import { textsOf, type Statement } from './read-request'
import { sharedCount, stemsOf } from '@/lib/text/words'

/** Housekeeping, as a squashed pull request lists it. */
const CHORE =
  /^(?:\S+ ){0,3}(?:typos?|tests?|specs?|lint\w*|fmt|snap(?:shot)?s?|changelog|docs|clean ?up|tweaks?|wip|nits?|rebase|upstream|imports?|newline|unused \w+)$|^(?:fix|refactor|rebase|merge (?:from|branch)|address|revert)\b ?\S*(?: \S+)?$|^update \S+\.\w+$|^(?:add|update|write|fix)\w* (?:\w+ )?(?:tests?|docs|documentation) (?:for|to|of|on) /i
const UNTOUCHED = /^(?:do not|don['’]t|never) (?:change|touch|modify|alter|break)\b/i
const FAULT_WORD =
  /\b(?:bug|wrong\w*|incorrect\w*|broken|regression|crash\w*|fail\w*|traceback|unexpected\w*|inconsistent|\w+(?:Error|Exception))\b/i
/** A criterion is read apart from the request, so it cannot lean on "this", on its author or on code that follows. */
const LEANING =
  /:$|\?$|^\(|^(?:this|that|these|so|but|here|and)\b|\b(?:above|below|following|PR|patch|maybe|perhaps|probably|ideally|I (?:think|guess|believe)|should have been|should (?:fix|be easy)|says that|(?:appears|seems) (?:that|the|to|in)|I (?:have|tried|am)|line \d+)\b/i
export const ADDING = /^(?:add|implement|introduce|create|build|support|provide|let|allow)$/
const DISCUSSION = /\b(?:I|[Ww]e|[Yy]ou|[Mm]y|[Oo]ur)\b/

/** In passing prose, these explain the fault or the way to mend it, and promise nothing. */
const EXPLANATION =
  /\b(?:where|whether|because|would|therefore)\b.* (?:should|must|needs? to)\b|\s(?:this|these|those) \w|^\w+ .* to (?:prevent|avoid|fix|work around) /i

/** Tells of how things are or were, or of why the change is worth making. */
const BACKGROUND =
  /\b(?:currently|today|now|at (?:present|the moment)|previously|so far|used to|already|still|yet|was|were|had|did|been|would|could|might|since|because|however|otherwise|manually|by hand|ha(?:s|ve) no|there (?:is|are)|useful|helps?|asked|wants?|keeps? (?!working)\w+ing|often|sometimes|many|some|(?:hard|difficult|easy) to)\b|: |https?:|#\d/i
/** The wording of a specification, which needs no word in common with the headline. */
const PROMISE =
  /^only |\b(?:(?:is|are) (?:never |only |always )?(?:\w{2,}[^e]ed|queued|shown|sent|kept|hidden|written)|keeps? working|by default)\b/i
/** What people need or cannot find out is the reason for a change, where "Viewers cannot pin" is a rule of it. */
const MOTIVE =
  /^(?:\w+ )?(?:\w+[eo]rs|people|admins|teams) need to (?!be )|\bcannot (?:easily|(?:see|tell|know|find(?: out)?) (?:which|what|where|whether|how|why|if))\b/i
const MOST_DETAILS = 6
/** Of running prose. A list is taken whole. */
const MOST_SENTENCES = 5

export function standsAlone(text: string): boolean {
  return !LEANING.test(text) && text.length <= 300 && hasSubstance(text)
}

function hasSubstance(text: string): boolean {
  return stemsOf(text).size > 1 || /[^ -~]/.test(text)
}

/** Whether the request reports a fault rather than asks for something new. */
export function isFaultReport(statements: Statement[], request: string): boolean {
  const headline = statements[0]?.text ?? ''
  if (statements.some(({ section }) => section === 'actual' || section === 'steps')) return true
  if (/^\W*(?:fix|bug)\b/i.test(request)) return true
  // "People cannot do X. Add Y." gives the reason for a feature.
  const at = askIndexOf(statements)
  const next = statements[at || 1]
  if (next && !next.listed && ADDING.test(readInstruction(next.text)?.verb ?? '')) return false
  if (at > 0 && next && isWish(next.text)) return false
  if (isComplaint(headline)) return true
  return readInstruction(headline) === null && (FAULT_WORD.test(request) || /\berror (?:when|on|in)\b/i.test(headline))
}

/** The author's own sentences, from the first of these that the request has: criteria, what it expects, a list, prose. */
export function criteriaOf(statements: Statement[], request: string): string[] {
  const given = statements.filter(({ section, text }) => section === 'criteria' && !text.endsWith(':'))
  if (given.length > 0) return given.flatMap(itemsOf)
  const at = askIndexOf(statements)
  if (at > 0 && textsOf(statements, 'expected').length === 0) {
    // What comes before the ask is how things are.
    return criteriaOf(statements.slice(at), '')
  }
  const expected = statements.filter(({ section, text }) => section === 'expected' && standsAlone(text))
  const [first, ...body] = statements.filter(({ section }) => section === 'body' || section === 'actual')
  const headline = first?.text ?? titleOf(request)
  const isReport = isFaultReport(statements, request)
  if (expected.length > 0)
    return expected.filter(({ listed }, index) => listed || index < MOST_SENTENCES).map(({ text }) => text)

  const items = body.filter(({ listed }) => listed).map(({ text }) => withoutStop(text))
  const topic = stemsOf(headline)
  // Where a list repeats the headline or holds housekeeping, it logs the work instead of stating what is wanted.
  // A statement of fact is what someone wants, though, whatever else the list holds.
  const isFact = (text: string): boolean => /^[\p{Lu}`](?:\S* ){4}/u.test(text) && readInstruction(text) === null
  const isLog = items.some(
    (text) => CHORE.test(text) || (!isFact(text) && topic.size > 2 && sharedCount(stemsOf(text), topic) === topic.size),
  )
  const listed = items.filter(
    (text) =>
      standsAlone(text) &&
      !CHORE.test(text) &&
      // "Do not change X" is a constraint: no test of it could fail first.
      !UNTOUCHED.test(text) &&
      (!isReport || isWish(text) || readInstruction(text)) &&
      (!isLog || isFact(text) || (readInstruction(text) && sharedCount(stemsOf(text), topic) > 1)),
  )
  if (listed.length > 1 && !isLog && !isReport) return [...(first?.listed ? [headline] : []), ...listed]

  // Pasted output has lines that read as orders, such as "Apply all migrations: auth".
  const isOnTopic = (text: string): boolean =>
    readInstruction(text) !== null && !text.includes(': ') && (!isReport || sharedCount(stemsOf(text), topic) > 1)
  // After a short order, plain statements say how the result behaves.
  const isDescribed = !isReport && readInstruction(headline) !== null && body.length <= MOST_DETAILS
  const isAddition = ADDING.test(readInstruction(headline)?.verb ?? '')
  const isDetail = (text: string): boolean =>
    isDescribed &&
    !BACKGROUND.test(text) &&
    !isComplaint(text) &&
    !readInstruction(text) &&
    (PROMISE.test(text) || (isAddition && sharedCount(stemsOf(text), topic) > 0))
  const isAbility = (text: string): boolean =>
    !isReport && /^\w+(?: \w+)? can(?:not)? /.test(text) && !/\b(?:today|currently|yet|at the moment)\b/i.test(text)
  const asked = body
    .filter(({ listed: isItem }) => !isItem)
    .map(({ text }) => text)
    .filter((text) => standsAlone(text) && text.length <= 160 && !DISCUSSION.test(text))
    .filter((text) => !CHORE.test(withoutStop(text)) && !EXPLANATION.test(text) && !MOTIVE.test(text))
    .filter((text) => isDetail(text) || isWish(text) || isOnTopic(text) || isAbility(text))
  const further = [...listed, ...asked.slice(0, MOST_SENTENCES)]
  if (!isReport || isOrder(headline) || isWish(headline)) return [headline, ...further]
  // The headline states the fault, so it is quoted. A report's own "should" says more.
  return further.some(isWish) ? further : [`Fix “${withoutStop(headline)}”`, ...further]
}

/** A list on one line, as in "Done when: a; b", has an item between each two semicolons. */
export function itemsOf({ text, listed }: Statement): string[] {
  return listed ? [text] : text.split(/; (?:and )?(?=(?:[^`]*`[^`]*`)*[^`]*$)/)
}
