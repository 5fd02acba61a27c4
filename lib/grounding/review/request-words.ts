import type { Subject } from '@/lib/engine/gates/subject'
import { parseQuery, type QueryTerm } from '@/lib/repo/rank/query'
import type { Snapshot } from '@/lib/repo/snapshot'
import { FILLER_WORDS, STOP_WORDS } from '@/lib/text/word-lists'

const KEYBOARD_ROWS = ['qwertyuiop', 'asdfghjkl', 'zxcvbnm', 'azertyuiop', 'qwertzuiop', 'abcdefgh']
const KEYBOARD_RUN = 4
const PLACEHOLDER =
  /^(?:foo|bar|baz|qux|blah|bla|lorem|ipsum|dolor|sit|amet|xyz|abc|test|testing|todo|tbd)\d*$|(.)\1\1|^[^aeiouy\P{ASCII}]{5}/u
/** A line serves the request when it has this much of the request's title, or this much of it is the request's. */
const SERVING_SHARE = 0.4

/** All that the plan asks for, each passage once. */
export function requestOf({ problem, wanted, design }: Subject): string {
  const passages = [wanted ?? '', problem, design?.intendedBehavior ?? ''].map((text) => text.trim())
  return passages.reduce((said, passage) => (said.includes(passage) ? said : `${said}\n${passage}`.trim()))
}

const specificTerms = (text: string): QueryTerm[] =>
  parseQuery(text).terms.filter(({ isFiller, kind }) => !isFiller && kind === 'word')

function isGibberish(word: string): boolean {
  const runs = Array.from({ length: word.length - KEYBOARD_RUN + 1 }, (_, at) => word.slice(at, at + KEYBOARD_RUN))
  const isRun = (run: string): boolean => KEYBOARD_ROWS.some((row) => row.includes(run))
  return PLACEHOLDER.test(word) || runs.filter(isRun).length > runs.length / 2
}

/**
 * Whether a text has no word that says what it is about. Words that are new to the repository count only in a
 * sentence, which has some everyday word in it, or in another script.
 */
export function asksForNothing(text: string, snapshot: Snapshot): boolean {
  const words = specificTerms(text).flatMap(({ word }) => (isGibberish(word) ? [] : word))
  if (words.length === 0) return true
  const isEveryday = (word: string): boolean => STOP_WORDS.has(word) || FILLER_WORDS.has(word)
  if (/\P{ASCII}/u.test(words.join('')) || text.toLowerCase().split(/\W+/).some(isEveryday)) return false
  const hasCode = snapshot.files.some(({ group }) => group === 'source')
  return hasCode && snapshot.locate(words.join(' '), 1).files.length === 0
}

/** Whether a line of a unit is about the request, and adds to it. Only then may it speak for the unit's files. */
export function servesRequest(topic: string, request: string): boolean {
  const asked = specificTerms(request)
  const own = specificTerms(topic)
  const shared = asked.filter(({ stem }) => own.some((term) => term.stem === stem))
  const inTitle = (terms: QueryTerm[]): number => terms.filter((term) => term.inTitle).length
  if (shared.length === 0 || shared.length === own.length) return false
  return shared.length >= SERVING_SHARE * own.length || inTitle(shared) > SERVING_SHARE * inTitle(asked)
}
