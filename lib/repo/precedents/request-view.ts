import type { Corpus } from '@/lib/repo/index/corpus'
import type { Judgement } from '@/lib/repo/rank/judge'
import type { Features } from '@/lib/repo/rank/network'
import { logScale, rarity, shareOf } from '@/lib/repo/rank/scores'
import type { WeighedTerm } from '@/lib/repo/rank/text-signals'
import { stemsOf } from '@/lib/text/index-terms'
import { liesIn, nameOf } from '@/lib/text/paths'
import { shapesOf, type Shapes } from './shapes'

const ADDS = /^\W*(?:\S+: |\[.*?\] )?(?:add|feat|support|let|allow|implement|introduce|new|enable|create|provide)/i
const FIXES = /\b(?:fix\w*|bug|crash\w*|fail\w*|error|incorrect\w*|wrong|broken|not|\w+n't)\b/i

export const isAddition = (title: string): number => Number(ADDS.test(title))
export const isFix = (title: string): number => Number(FIXES.test(title))
export const stemsOfName = (name: string): string[] => stemsOf(name.replace(/[-_.]/g, ' '))
export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0)

/** A request, as the precedents see it. */
export interface RequestView {
  judgement: Judgement
  corpus: Corpus
  shapes: Shapes
  /** The telling words of its title. */
  words: WeighedTerm[]
  /** The ranker's candidates without the tests, best first. */
  ranked: Judgement['ranked']
  chanceOf: (file: number) => number
  /** From 1 for the ranker's first file to 0 for one that it does not list. */
  standingOf: (file: number) => number
  /** The title's words that a file's path holds. */
  wordsInPath: (file: number) => WeighedTerm[]
  /** How far these words single out paths, as a share of the whole title. */
  weightOf: (words: readonly WeighedTerm[]) => number
  /** Whether the title holds every word of a file's or folder's name. */
  isNamed: (path: string) => boolean
  /** Whether a file or folder is in the part of the repository that is searched. */
  isInside: (path: string) => boolean
  features: Features
}

export function viewRequest(judgement: Judgement): RequestView {
  const { corpus, query, text, folders } = judgement.evidence
  const words = text.terms.filter(({ inTitle, isFiller, kind }) => inTitle && !isFiller && kind !== 'joined')
  const ranked = judgement.ranked.filter(({ file }) => corpus.files[file]?.group !== 'test')
  const total = sum(ranked.map(({ chance }) => chance))
  const chances = new Map(ranked.map(({ file, chance }) => [file, shareOf(chance, total)]))
  const ranks = new Map(ranked.map(({ file }, rank) => [file, rank + 1]))
  const holders = new Map(
    words.map((word) => {
      const { byNameStem, byFolderStem } = corpus.paths
      return [word, new Set([...(byNameStem.get(word.stem) ?? []), ...(byFolderStem.get(word.stem) ?? [])])]
    }),
  )
  const inPaths = words.filter((word) => holders.get(word)?.size)
  const rarityOf = (some: readonly WeighedTerm[]): number =>
    sum(some.map((word) => rarity(holders.get(word)?.size ?? 0, corpus.files.length)))
  const stems = new Set(text.terms.filter(({ inTitle }) => inTitle).map(({ stem }) => stem))
  return {
    judgement,
    corpus,
    shapes: shapesOf(corpus),
    words,
    ranked,
    chanceOf: (file) => chances.get(file) ?? 0,
    standingOf: (file) => 1 / Math.sqrt(ranks.get(file) ?? Infinity),
    wordsInPath: (file) => inPaths.filter((word) => holders.get(word)?.has(file)),
    weightOf: (some) => shareOf(rarityOf(some), rarityOf(inPaths)),
    isNamed(path) {
      const own = stemsOfName(nameOf(path).replace(/(?<=.)\..*/, ''))
      return own.length > 0 && own.every((stem) => stems.has(stem))
    },
    isInside: (path) => liesIn(folders, path),
    features: {
      asksToAdd: isAddition(query.title),
      asksToFix: isFix(query.title),
      queryLength: logScale(query.terms.length, 200),
      leadChance: chances.get(ranked[0]?.file ?? -1) ?? 0,
      hasUnknownWord: Number(words.some(({ sourceHolders }) => sourceHolders === 0)),
      wordsInNoPath: 1 - shareOf(inPaths.length, words.length),
    },
  }
}
