import { isVerb } from './verbs'
import { isCommonWord } from '@/lib/text/words'

/** Runs of up to three words between the little words of a sentence. */
export function phrasesOf(sentence: string): string[] {
  const runs: string[][] = [[]]
  for (const [index, token] of (sentence.match(/[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.'’-]*|[^\s]/gu) ?? []).entries()) {
    const word = token.replace(/[.'’-]+$/, '')
    const isBreak = !/\p{L}/u.test(word) || isCommonWord(word.replace(/['’]t$/, '')) || (index === 0 && isVerb(word))
    if (isBreak) runs.push([])
    else if (runs.at(-1)?.length === 3) runs.push([word])
    else runs.at(-1)?.push(word)
  }
  return runs.map((run) => run.join(' ')).filter((phrase) => phrase.length > 2)
}
