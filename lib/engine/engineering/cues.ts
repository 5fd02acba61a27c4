import { shortened } from '@/lib/text/wording'

const LONGEST_QUOTE = 220
/** Far more than anyone says in one breath. It bounds the work that a pasted document can cause. */
const MOST_SENTENCES = 200
const DENIAL =
  /\b(?:no|not|never|nobody|nothing|none|without|avoid\w*|hate|cannot|(?:do|does|did|wo|ca|is|are|should|would)n['’]?t|rather than|instead of)\b/i

/** In "avoid Vercel and Firebase", the "and" opens no new clause. */
const NAMES_BEFORE = /(?:\b[A-Z][\w.#]{0,30}, ){0,8}\b[A-Z][\w.#]{0,30},? (?:and|or) $/

export function quoteOf(text: string): string {
  const lines = text.split('\n', MOST_SENTENCES).flatMap((line) => line.trim() || [])
  const joined = lines
    .map((line, index) => (index === lines.length - 1 || /[.!?,;:]$/.test(line) ? line : `${line};`))
    .join(' ')
  return shortened(joined.replace(/\s+/g, ' '), LONGEST_QUOTE)
}

export function sentencesIn(text: string): string[] {
  return text
    .split(/(?<=[.!?])\s+|\n/, MOST_SENTENCES)
    .map((sentence) => sentence.trim().slice(0, 2_000))
    .filter((sentence) => sentence !== '')
}

export interface Cue {
  words: string
  /** Its clause denies it, as in "we don't need a login". */
  denied: boolean
}

/** Each match of a pattern in a sentence. */
export function cuesIn(sentence: string, pattern: RegExp): Cue[] {
  return [...sentence.matchAll(new RegExp(pattern, `${pattern.flags}g`))].map(({ 0: words, index }) => {
    const clause =
      sentence
        .slice(0, index)
        .replace(NAMES_BEFORE, '')
        .split(/[,;:]|\b(?:but|so|and|just|only|because)\b/i)
        .at(-1) ?? ''
    return { words, denied: DENIAL.test(clause) }
  })
}

export function affirms(sentence: string, pattern: RegExp): boolean {
  return cuesIn(sentence, pattern).some(({ denied }) => !denied)
}
