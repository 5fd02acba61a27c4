import { parseQuery } from '@/lib/repo/rank/query'
import type { Case } from './cases'
import { type Random, shuffled } from './random'

const FEWEST_WORDS = 3

function subjectWords(query: string): string[] {
  const { title, terms } = parseQuery(query)
  const written = new Set(title.split(/\s+/))
  return terms
    .filter(({ word, kind, isFiller }) => kind === 'word' && !isFiller && written.has(word))
    .map(({ word }) => word)
}

/**
 * A case's first line with one word swapped for a word that is rare or absent here. A commit message describes code
 * that exists, but a request for a feature names something new ("export as PDF"), and must not be disowned for it.
 */
export function withNovelWord(
  own: Case,
  donor: Case,
  holdersOf: (word: string) => number,
  random: Random,
): Case | undefined {
  const words = subjectWords(own.query)
  const [replaced] = shuffled(words, random)
  const [novel] = subjectWords(donor.query).sort((a, b) => holdersOf(a) - holdersOf(b))
  if (words.length < FEWEST_WORDS || novel === undefined) return undefined
  const query = parseQuery(own.query)
    .title.split(/\s+/)
    .map((word) => (word === replaced ? novel : word))
    .join(' ')
  return { ...own, query }
}
