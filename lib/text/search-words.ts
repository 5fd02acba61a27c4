import { UNSPACED } from './words'

export interface Word {
  /** In lower case and without accents. */
  word: string
  start: number
  end: number
}

const LONGEST_WORD = 40
const UNSPACED_LETTER = String.raw`(?=[\p{L}\p{N}])[${UNSPACED}]\p{M}*`
const LETTER = String.raw`(?![${UNSPACED}])[\p{L}\p{N}]\p{M}*`
// Numbers joined by dashes are one word, so that a plan's key finds no other day's.
const RUNS = new RegExp(String.raw`((?:${UNSPACED_LETTER})+)|\d+(?:-\d+)+|(?:${LETTER})+`, 'gu')
/** The dot or underscore of a name such as `config.py` or `from_file`, and the word after it. */
const JOINED = new RegExp(String.raw`([._]{1,4})((?:${LETTER})+)`, 'uy')
const CHARACTERS = /\P{M}\p{M}*/gu
const PARTS = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\d+/gu
/** Marks that people leave out as they type. In other scripts a mark is part of the spelling. */
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}])\p{M}+/gu

function wordAt(text: string, start: number): Word {
  const plain = text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').replaceAll('ß', 'ss').replaceAll('ς', 'σ')
  return { word: Array.from(plain.normalize('NFC')).slice(0, LONGEST_WORD).join(''), start, end: start + text.length }
}

/** The word with the next one, where the two are parts of one name. */
function pairFrom({ word, start, end }: Word, text: string): Word | null {
  JOINED.lastIndex = end
  const [, joint, after] = JOINED.exec(text) ?? []
  if (joint === undefined || after === undefined) return null
  const next = wordAt(after, end + joint.length)
  return { word: word + (joint.includes('.') ? '.' : '_') + next.word, start, end: next.end }
}

/** Whether a typed word finds a written one. A plain word stands for itself, not for the pairs that it starts. */
export function isFoundBy(typed: string, written: string): boolean {
  return written.startsWith(typed) && /[._]/.test(typed) === /[._]/.test(written)
}

function* split(text: string, side: 'written' | 'typed'): Generator<Word> {
  let pairedUpTo = 0
  for (const { 0: run, 1: unspaced, index } of text.matchAll(RUNS)) {
    if (unspaced) {
      const characters = [...run.matchAll(CHARACTERS)]
      for (const [at, character] of characters.entries()) {
        const next = characters[at + 1]?.[0] ?? ''
        if (next || at === 0 || side === 'written') yield wordAt(character[0] + next, index + character.index)
      }
      continue
    }
    const whole = wordAt(run, index)
    if (side === 'typed') {
      // By themselves, the words of `config.py` would find "configure" in any text that has a Python file.
      const pair = pairFrom(whole, text)
      if (pair ?? whole.end > pairedUpTo) yield pair ?? whole
      pairedUpTo = pair?.end ?? pairedUpTo
      continue
    }
    const parts = [...run.matchAll(PARTS)].flatMap((part) =>
      part.index > 0 ? wordAt(part[0], index + part.index) : [],
    )
    for (const word of [whole, ...parts]) {
      yield word
      const pair = pairFrom(word, text)
      if (pair) yield pair
    }
  }
}

/**
 * What a text is found by: its words, the later parts of `camelCase`, the pairs of words in `dotted.names` and
 * `snake_case`, and pairs of characters where there are no spaces.
 */
export function writtenWords(text: string): Generator<Word> {
  return split(text, 'written')
}

/** Each of these must start a written word. */
export function typedWords(text: string): string[] {
  return [...new Set([...split(text, 'typed')].map(({ word }) => word))]
}
