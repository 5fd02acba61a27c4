import { stemmer } from 'stemmer'
import { remembered } from './remembered'
import { STOP_WORDS } from './word-lists'
import { UNSPACED } from './words'

/** What one word of a text is searched by. */
export interface WordTerms {
  /** The stem of each piece, in order: `parseHTTPHeaders` gives pars, http, header. */
  parts: string[]
  /** The piece that each stem came from, in lower case. */
  pieces: string[]
  /** For a word of several pieces, their stem when joined, so that `rate_limit` finds `RateLimit`. */
  whole: string | null
}

const LONGEST_WORD = 64
const UNSPACED_RUN = new RegExp(`([${UNSPACED}]+)`, 'u')
const ASCII_PIECE = /[A-Z]+s?(?![a-z])\d*|[A-Z]?[a-z]+\d*|\d+/g
const ANY_PIECE = /\p{Lu}+(?![\p{Ll}\p{M}])\d*|\p{Lu}?[\p{Ll}\p{Lo}\p{Lm}\p{M}]+\d*|\d+/gu
/** The stemmer is slow, and changes no word that ends otherwise. */
const ENGLISH_ENDING = /(?:[seyil]|ed|ing|er|ic|ant|ent|ion|ou|ism|ator)$/
const LETTER = /[\p{L}\p{M}\p{N}]/u
/** Languages with no stemmer here are cut to this many letters, which drops most endings. */
const FOREIGN_STEM_LENGTH = 6

const UNKNOWN = 0
const IN_WORD = 1
const SEPARATOR = 2
const kindOfCode = new Uint8Array(0x10000)

export function isWordCode(code: number): boolean {
  if (kindOfCode[code] === UNKNOWN) {
    const character = String.fromCharCode(code)
    kindOfCode[code] = character === '_' || LETTER.test(character) ? IN_WORD : SEPARATOR
  }
  return kindOfCode[code] === IN_WORD
}

/** Calls `visit` with each run of letters, digits and underscores, and where it starts. */
export function forEachWord(text: string, visit: (word: string, at: number) => void): void {
  let start = -1
  for (let at = 0; at < text.length; at++) {
    if (isWordCode(text.charCodeAt(at))) {
      if (start < 0) start = at
    } else if (start >= 0) {
      visit(text.slice(start, at), start)
      start = -1
    }
  }
  if (start >= 0) visit(text.slice(start), start)
}

const isAscii = (text: string): boolean => /^\w*$/.test(text)

export function stemOf(piece: string): string {
  if (isAscii(piece)) return piece.length > 3 && ENGLISH_ENDING.test(piece) ? stemmer(piece) : piece
  const bare = piece.normalize('NFD').replace(/[\u0300-\u036f]/g, '')
  if (isAscii(bare)) return stemOf(bare)
  return bare.replace(/(?<=.{3})[аеиоуыэюяь]+[мхв]?и?$/u, '').slice(0, FOREIGN_STEM_LENGTH)
}

function isSearchable(piece: string): boolean {
  if (/^\d+$/.test(piece)) return piece.length === 3 || piece.length === 4
  return piece.length > 1 && !STOP_WORDS.has(piece)
}

function termsOfSpaced(word: string): WordTerms {
  if (word.length > LONGEST_WORD) return { parts: [], pieces: [], whole: null }
  const all = (word.match(isAscii(word) ? ASCII_PIECE : ANY_PIECE) ?? []).map((piece) => piece.toLowerCase())
  const pieces = all.filter(isSearchable)
  return { parts: pieces.map(stemOf), pieces, whole: all.length > 1 ? stemOf(all.join('')) : null }
}

/** Scripts written without spaces are searched by overlapping pairs of characters. */
function pairsOf(run: string): string[] {
  if (run.length === 1) return [run]
  const pairs = Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2))
  // Hiragana alone is nearly always grammar.
  return pairs.filter((pair) => !/^\p{sc=Hiragana}+$/u.test(pair))
}

export function termsOfWord(word: string): WordTerms {
  if (isAscii(word)) return termsOfSpaced(word)
  const runs = word.normalize('NFKC').split(UNSPACED_RUN)
  if (runs.length === 1) return termsOfSpaced(runs.join(''))
  const terms = runs.map((run, index) => {
    if (index % 2 === 0) return termsOfSpaced(run)
    const pairs = pairsOf(run)
    return { parts: pairs, pieces: pairs }
  })
  return { parts: terms.flatMap(({ parts }) => parts), pieces: terms.flatMap(({ pieces }) => pieces), whole: null }
}

/** For walking through a file, whose words repeat. */
export const rememberedTerms = remembered(termsOfWord)

/** Every stem of a short text, whole words included. */
export function stemsOf(text: string): string[] {
  const stems: string[] = []
  forEachWord(text, (word) => {
    const { parts, whole } = termsOfWord(word)
    for (const part of parts) stems.push(part)
    if (whole !== null) stems.push(whole)
  })
  return stems
}
