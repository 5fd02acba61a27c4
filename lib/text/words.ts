import { stemmer } from 'stemmer'
import { NAME_STOP_WORDS, REQUEST_STOP_WORDS } from './word-lists'

/** Scripts that put no space between words, or join particles to them, for a class of characters. */
export const UNSPACED = String.raw`\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}`

export function isCommonWord(word: string): boolean {
  return REQUEST_STOP_WORDS.has(word.toLowerCase())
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
      .filter((word) => word.length > 1 && !REQUEST_STOP_WORDS.has(word))
      .map((word) => stemmer(word)),
  )
}

export function sharedCount(some: ReadonlySet<string>, others: ReadonlySet<string>): number {
  return [...some].filter((stem) => others.has(stem)).length
}

let segmenter: Intl.Segmenter | undefined

/** The segmenter is made on first use, since that loads its dictionaries. */
function segmentsOf(word: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' })
  return Array.from(segmenter.segment(word), ({ segment }) => segment)
}

/** The stems of all but grammar, with unspaced scripts cut into words. */
export function stemsIn(text: string): Set<string> {
  // Segmenting takes quadratic time on one long text.
  const segments = [...new Set(wordsOf(text))].flatMap((word) =>
    /^[a-z\d]+$/.test(word) ? [word] : segmentsOf(word.slice(0, 200)),
  )
  const telling = segments.filter((word) => !NAME_STOP_WORDS.has(word) && !/^(?:not?|after|before)$/.test(word))
  return new Set(telling.map((word) => stemmer(word)))
}

/** Words fit for a file's name: no accents, and no other scripts. */
export function asciiWordsOf(text: string): string[] {
  return wordsOf(text.normalize('NFKD').replace(/\p{M}|['’]/gu, '')).flatMap((word) => word.match(/[a-z\d]+/g) ?? [])
}

export function nameWordsOf(text: string): string[] {
  return asciiWordsOf(text).filter((word) => !NAME_STOP_WORDS.has(word))
}
