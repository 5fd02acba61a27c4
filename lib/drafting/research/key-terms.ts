import type { Brief } from '@/lib/drafting/request/brief'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { participleOf } from '@/lib/drafting/request/verbs'
import { isCommonWord } from '@/lib/drafting/request/words'
import { LIMITS } from '@/lib/engine/limits'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Precedent } from './patterns'

const MOST_TERMS = 8

/** The request's own names for things, then the repository's. */
export function keyTermsOf(brief: Brief, precedents: Precedent[], snapshot: Snapshot): string[] {
  const terms = [
    ...phrasesOf(brief.title).slice(0, 4),
    ...symbolsIn(brief.query)
      .filter((symbol) => snapshot.definitionsOf(symbol).length > 0)
      .slice(0, 3),
    ...precedents
      .slice(0, 3)
      .flatMap(({ definition }) => (definition && /[_A-Z]/.test(definition.slice(1)) ? definition : [])),
  ]
  const byLowerCase = new Map(terms.map((term) => [term.toLowerCase(), term]))
  return [...byLowerCase.values()].filter((term) => term.length <= LIMITS.titleCharacters).slice(0, MOST_TERMS)
}

/** Runs of up to three words between the little words of a sentence. */
export function phrasesOf(sentence: string): string[] {
  const runs: string[][] = [[]]
  for (const [index, token] of (sentence.match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.'’-]*|[^\s]/gu) ?? []).entries()) {
    const word = token.replace(/[.'’-]+$/, '')
    const isBreak =
      !/\p{L}/u.test(word) || isCommonWord(word.replace(/['’]t$/, '')) || (index === 0 && participleOf(word))
    if (isBreak) runs.push([])
    else if (runs.at(-1)?.length === 3) runs.push([word])
    else runs.at(-1)?.push(word)
  }
  return runs.map((run) => run.join(' ')).filter((phrase) => phrase.length > 2)
}
