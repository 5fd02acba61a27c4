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
const CHARACTERS = /\P{M}\p{M}*/gu
const PARTS = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{M}]+|\d+/gu
/** Marks that people leave out as they type. In other scripts a mark is part of the spelling. */
const ACCENTS = /(?<=[\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Arabic}\p{sc=Hebrew}])\p{M}+/gu

function wordAt(text: string, start: number): Word {
  const plain = text.normalize('NFKD').toLowerCase().replace(ACCENTS, '').replaceAll('ß', 'ss').replaceAll('ς', 'σ')
  return { word: Array.from(plain.normalize('NFC')).slice(0, LONGEST_WORD).join(''), start, end: start + text.length }
}

function* split(text: string, side: 'written' | 'typed'): Generator<Word> {
  for (const { 0: run, 1: unspaced, index } of text.matchAll(RUNS)) {
    if (unspaced) {
      const characters = [...run.matchAll(CHARACTERS)]
      for (const [at, character] of characters.entries()) {
        const next = characters[at + 1]?.[0] ?? ''
        if (next || at === 0 || side === 'written') yield wordAt(character[0] + next, index + character.index)
      }
      continue
    }
    yield wordAt(run, index)
    if (side === 'typed') continue
    for (const part of run.matchAll(PARTS)) if (part.index > 0) yield wordAt(part[0], index + part.index)
  }
}

/** What a text is found by: its words, the later parts of `camelCase`, and pairs of characters where there are no spaces. */
export function writtenWords(text: string): Generator<Word> {
  return split(text, 'written')
}

/** Each of these must start a written word. */
export function typedWords(text: string): string[] {
  return [...new Set([...split(text, 'typed')].map(({ word }) => word))]
}
