import { stemmer } from 'stemmer'
import type { Brief } from '@/lib/drafting/request/brief'
import { phrasesOf } from '@/lib/drafting/request/phrases'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import type { Addition } from '@/lib/repo/precedents/forecast'
import { baseOf, extensionOf } from '@/lib/text/paths'
import { stemsOf, wordsOf } from '@/lib/text/words'
import { namedLike } from './new-path'

type Siblings = Pick<Addition, 'folder' | 'members' | 'isNested' | 'model'>

const LONGEST_NAME = 3
/** They say that something is wanted, not what. */
const PADDING =
  /^(?:abilit(?:y|ies)|options?|optional|basic|initial|simple|implement\w*|introduc\w+|create[sd]?|enable|provide|adding|integration|functionality|possibility)$/
const PROPER_NAME = /(?<= )(?:[A-Z][\w.]*\w(?: (?=[A-Z]))?)+/

function tellingWords(text: string): string[] {
  return wordsOf(text).filter((word) => /^[a-z][a-z\d]{0,24}$/.test(word) && !PADDING.test(word))
}

/** The title without who is to do what: "Let users set a date" gives "a date". */
function askedFor({ title }: Brief): string {
  return title
    .replace(/^(?:\w+: )?\w+ed (?=\S)|^\w+: /, 'Add ')
    .replace(/^(?:let|allow|enable) (?:an? |the )?(?:\w+s|people|\w+(?= to )) (?:to )?\w+(?= \S)/i, 'Add')
}

/** Words for a migration's label. */
export function changeWords(brief: Brief): string[] {
  const [first = [], second = []] = phrasesOf(askedFor(brief))
    .map(tellingWords)
    .filter(({ length }) => length > 0)
  const fitting = first.length > 1 ? first : [...first, ...second]
  return fitting.length > 0 ? fitting : ['change']
}

/** The word that most of the members' names have at their start (0) or end (-1). */
function sharedWordAt(position: number, members: string[]): string[] {
  const found = members.map((member) => wordsOf(baseOf(member)).at(position) ?? '')
  return [...new Set(found)].filter(
    (word) => members.length > 1 && found.filter((other) => other === word).length > members.length * 0.6,
  )
}

/** What the title calls the new thing, without the words that its place already says. */
export function newThingWords(brief: Brief, { folder, members }: Siblings): string[] {
  const title = askedFor(brief)
  const kind = stemsOf([folder, ...sharedWordAt(0, members), ...sharedWordAt(-1, members)].join(' '))
  const taken = new Set(members.map((member) => wordsOf(baseOf(member)).join('')))
  const ownWords = (text: string): string[] => tellingWords(text).filter((word) => !kind.has(stemmer(word)))
  const names = [...symbolsIn(title), PROPER_NAME.exec(title)?.[0] ?? '', ...phrasesOf(title)].map(ownWords)
  return (names.find((words) => words.length > 0 && !taken.has(words.join(''))) ?? []).slice(0, LONGEST_NAME)
}

/** With the prefix, suffix and letter case of the other members. */
export function memberName(words: string[], { members, isNested, model }: Siblings): string {
  const whole = [...new Set([...sharedWordAt(0, members), ...words, ...sharedWordAt(-1, members)])]
  const runsTogether = members.filter((member) => /^[a-z\d]+$/.test(baseOf(member))).length
  // Among many names with no mark between words, one more has none.
  if (members.length >= (isNested ? 3 : 10) && runsTogether >= members.length * 0.9) return whole.join('')
  return namedLike(whole, members, extensionOf(model.files[0] ?? ''))
}
