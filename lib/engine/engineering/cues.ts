import { shortened } from '@/lib/engine/assessment/wording'

const LONGEST_QUOTE = 220
/** Far more than anyone says in one breath. It bounds the work that a pasted document can cause. */
const MOST_SENTENCES = 200
const DENIAL =
  /\b(?:no|not|never|nobody|nothing|none|without|avoid\w*|hate|cannot|(?:do|does|did|wo|ca|is|are|should|would)n['’]?t|rather than|instead of)\b/i

export function quoteOf(text: string): string {
  return shortened(text.replace(/\s+/g, ' ').trim(), LONGEST_QUOTE)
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
        .split(/[,;:]|\b(?:but|so|and|just|only|because)\b/i)
        .at(-1) ?? ''
    return { words, denied: DENIAL.test(clause) }
  })
}

export function affirms(sentence: string, pattern: RegExp): boolean {
  return cuesIn(sentence, pattern).some(({ denied }) => !denied)
}
