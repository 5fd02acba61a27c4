import { sharedCount, stemsOf } from '@/lib/text/words'
import { sentencesOf } from '@/lib/text/wording'
import type { Requirement, RequirementConflict } from '@/lib/engine/artifacts/scope'

const NEGATION = /\b(?:not|never|no|cannot|forbidden|prohibited|disallowed|\w+n['’]t)\b/gi
const QUANTITY = /(\d[\d,]*(?:\.\d+)?)\s*(%|\p{L}+)/gu
const LOWER_BOUND = /\b(?:at least|minimum|no (?:less|fewer) than)\b/i
const UPPER_BOUND = /\b(?:at most|maximum|up to|no (?:more|longer) than)\b/i
const OPPOSITES = [
  ['required', 'optional'],
  ['enabled', 'disabled'],
  ['public', 'private'],
  ['included', 'excluded'],
  ['shown', 'hidden'],
  ['synchronously', 'asynchronously'],
  ['automatically', 'manually'],
  ['ascending', 'descending'],
  ['up', 'down'],
] as const
/** Each unit as a multiple of the smallest of its kind. */
const UNITS: Record<string, [kind: string, size: number]> = {
  ms: ['time', 0.001],
  millisecond: ['time', 0.001],
  second: ['time', 1],
  minute: ['time', 60],
  hour: ['time', 3_600],
  day: ['time', 86_400],
  week: ['time', 604_800],
  kb: ['size', 1e3],
  mb: ['size', 1e6],
  gb: ['size', 1e9],
}
const DISPUTED = new RegExp(`\\b(?:${[...OPPOSITES.flat(), ...Object.keys(UNITS), 'shall'].join('|')})s?\\b|\\d+`, 'gi')
const EXCEPTION = /\b(?:another|others?|unless|except|only|if|when|while|until|once|without|that|which|who)\b/i
const LEAST_SHARED = 2
/** Of the longer sentence's words. */
const LEAST_SHARE = 0.6

interface Quantity {
  said: string
  kind: string
  amount: number
}

function quantitiesOf(sentence: string): Quantity[] {
  return [...sentence.matchAll(QUANTITY)].map(([said, digits = '', word = '']) => {
    const unit = word.toLowerCase().replace(/(?<=..)s$/, '')
    const [kind, size] = (Object.hasOwn(UNITS, unit) ? UNITS[unit] : undefined) ?? [unit, 1]
    return { said, kind, amount: Number(digits.replaceAll(',', '')) * size }
  })
}

/** What a sentence is about, in its order, without the words in which two could disagree. */
function subjectOf(sentence: string): Set<string> {
  const bare = [LOWER_BOUND, UPPER_BOUND, NEGATION, DISPUTED].reduce(
    (text, words) => text.replace(words, ' '),
    sentence,
  )
  return stemsOf(bare)
}

/** One may say more than the other, but not so as to make a case of its own: "failed exports", "unless it is paid". */
function haveOneSubject(one: string, other: string): boolean {
  const [first, second] = [subjectOf(one), subjectOf(other)]
  const shared = sharedCount(first, second)
  const needed = Math.max(
    LEAST_SHARED,
    Math.min(first.size, second.size),
    LEAST_SHARE * Math.max(first.size, second.size),
  )
  if (shared < needed) return false
  if (first.size === second.size) return true
  return [...first][0] === [...second][0] && !EXCEPTION.test(first.size > second.size ? one : other)
}

function quantityClash(one: string, other: string): string | null {
  const [first, second] = [quantitiesOf(one), quantitiesOf(other)]
  const mine = first.find(({ kind }) => second.some((quantity) => quantity.kind === kind))
  const theirs = second.find(({ kind }) => kind === mine?.kind)
  if (!mine || !theirs || mine.amount === theirs.amount) return null
  const [low, high] = mine.amount < theirs.amount ? [one, other] : [other, one]
  const isRange = LOWER_BOUND.test(low) ? !LOWER_BOUND.test(high) : UPPER_BOUND.test(high) && !UPPER_BOUND.test(low)
  return isRange ? null : `One says ${mine.said}, the other ${theirs.said}.`
}

function clash(one: string, other: string): string | null {
  if (!haveOneSubject(one, other)) return null
  const has = (sentence: string, word: string): boolean => new RegExp(`\\b${word}\\b`, 'i').test(sentence)
  const isNegated = (sentence: string): boolean =>
    sentence.replace(LOWER_BOUND, '').replace(UPPER_BOUND, '').search(NEGATION) !== -1
  const only = (word: string, opposite: string): boolean =>
    has(one, word) && !has(one, opposite) && has(other, opposite) && !has(other, word)
  const pair = OPPOSITES.flatMap(([a, b]) => [[a, b] as const, [b, a] as const]).find(([a, b]) => only(a, b))
  if (isNegated(one) !== isNegated(other)) {
    return pair || quantityClash(one, other) ? null : 'One rules out what the other asks for.'
  }
  return pair ? `One says “${pair[0]}”, the other “${pair[1]}”.` : quantityClash(one, other)
}

/** Pairs that speak of the same thing and differ by a negation, an opposite or a quantity. */
export function findConflicts(requirements: Requirement[]): RequirementConflict[] {
  return requirements.flatMap((one, index) =>
    requirements.slice(index + 1).flatMap((other): RequirementConflict[] => {
      const [reason] = sentencesOf(one.excerpt).flatMap((mine) =>
        sentencesOf(other.excerpt).flatMap((theirs) => clash(mine, theirs) ?? []),
      )
      return reason ? [{ paths: [one.path, other.path], reason, flaggedBy: null, settled: null }] : []
    }),
  )
}
