import { stemmer } from 'stemmer'

const COMMON = new Set(
  `a about above after again against all also always am an and any anyone are as at be because been before being below
  between both but by can cannot could did do does doing don done down during each either else even ever every few for from
  further get gets give had has have having he her here him his how i if in instead into is isn it its itself just let lets
  like longer many may me might more most much must my need needs never new no nor not now of off on once one only onto or other our
  out over own per please same see she should since so some still such than that the their them then there these they
  this those through to too under until up upon us use used uses using very via want wants was we were what when whenever where whether which
  while who whose why will with within without would yet you your able add adds added allow allows fix fixes fixed make makes
  support supports feat feature bug issue currently correctly properly people work works doesn didn won`.split(/\s+/),
)

export function isCommonWord(word: string): boolean {
  return COMMON.has(word.toLowerCase())
}

/** Lower-case words, with identifiers taken apart. */
export function wordsOf(text: string): string[] {
  const parted = text.replace(/(\p{Ll}|\d)(?=\p{Lu})|(\p{Lu})(?=\p{Lu}\p{Ll}{2})/gu, '$1$2 ').toLowerCase()
  return parted.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? []
}

/** The stems of the words that carry meaning. */
export function stemsOf(text: string): Set<string> {
  return new Set(
    wordsOf(text)
      .filter((word) => word.length > 1 && !COMMON.has(word))
      .map((word) => stemmer(word)),
  )
}

export function sharedCount(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return [...some].filter((stem) => others.has(stem)).length
}

/** For the middle of a sentence. Leaves acronyms and identifiers as they are. */
export function lowerFirst(text: string): string {
  return text.replace(/^(?:A(?= )|\p{Lu}(?=[\p{Ll}'’-]+(?:[\s,:]|$)))/u, (letter) => letter.toLowerCase())
}
