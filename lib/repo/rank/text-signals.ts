import type { Corpus } from '@/lib/repo/index/corpus'
import { namePartKey } from '@/lib/repo/text/term-keys'
import type { Query, QueryTerm } from './query'
import { add, emptyScores, largest, rarity, saturate, shareOf, type Scores } from './scores'

const CHUNK_SIGNALS = ['chunk', 'titleChunk', 'chunkCover', 'titleChunkCover'] as const
const scratchByCorpus = new WeakMap<Corpus, Record<(typeof CHUNK_SIGNALS)[number], Scores>>()

/** Scores by chunk are large and short-lived. Reusing them spares the collector, whose pauses make the slowest queries. */
function blankChunkScores(corpus: Corpus, name: (typeof CHUNK_SIGNALS)[number]): Scores {
  const scratch = scratchByCorpus.get(corpus) ?? emptyScores(CHUNK_SIGNALS, corpus.content.chunkLines.length)
  scratchByCorpus.set(corpus, scratch)
  return scratch[name].fill(0)
}

/** Sets each file's score to that of its best chunk. Files with no `hits` are passed over. */
function takeBestChunks({ content }: Corpus, chunkScores: Scores, fileScores: Scores, hits: Scores): void {
  const { firstChunks, chunkEnds } = content
  for (let file = 0; file < fileScores.length; file++) {
    if (hits[file] !== 0) fileScores[file] = largest(chunkScores, firstChunks[file] ?? 0, chunkEnds[file] ?? 0)
  }
}

const TEXT_SIGNALS = [
  'text',
  'titleText',
  'proseText',
  'codeText',
  'repeatedText',
  'cover',
  'titleCover',
  'rareWords',
  'chunk',
  'titleChunk',
  'chunkCover',
  'titleChunkCover',
  'phrase',
  'titlePhrase',
  'chunkPhrase',
  'namePart',
  'titleNamePart',
  'bestNamePart',
] as const

export interface WeighedTerm extends QueryTerm {
  /** How many files hold it. */
  holders: number
  sourceHolders: number
  rarity: number
  /** Its part of the request: these sum to 1. */
  share: number
  titleShare: number
}

export interface TextEvidence {
  signals: Record<(typeof TEXT_SIGNALS)[number], Scores>
  terms: WeighedTerm[]
  /** For each of the query's phrases, how many files hold it. */
  phraseHolders: number[]
}

type Signals = TextEvidence['signals']

/** Each file's length against the average. Source files are measured against source alone. */
function relativeLengths({ content, searched, isSource }: Corpus): Scores {
  const sources = searched.filter((file) => isSource[file])
  const sample = sources.length > 0 ? sources : searched
  const mean = Math.max(
    1,
    shareOf(
      sample.reduce((sum, file) => sum + (content.lengths[file] ?? 0), 0),
      sample.length,
    ),
  )
  return content.lengths.map((length) => length / mean)
}

function scoreWords(
  corpus: Corpus,
  query: Query,
  commonness: Scores,
  lengths: Scores,
  signals: Signals,
): WeighedTerm[] {
  const { content, searched, isSource } = corpus
  const sourceCount = isSource.reduce((sum, flag) => sum + flag, 0)
  const { text, repeatedText, cover, rareWords, proseText, codeText, titleText, titleCover } = signals
  const chunkText = blankChunkScores(corpus, 'chunk')
  const titleChunk = blankChunkScores(corpus, 'titleChunk')
  const chunkCover = blankChunkScores(corpus, 'chunkCover')
  const titleChunkCover = blankChunkScores(corpus, 'titleChunkCover')
  const { chunkLengths, meanChunkLength } = content
  const terms: WeighedTerm[] = []
  query.terms.forEach((term, index) => {
    const { inTitle, inProse, inCode } = term
    const { items, counts, chunks, chunkCounts } = content.lookUp(term.key)
    if (term.kind === 'joined' && items.length === 0) return
    let sourceHolders = 0
    for (const file of items) sourceHolders += isSource[file] ?? 0
    const overall = rarity(items.length, searched.length)
    const inSource = rarity(sourceHolders, sourceCount)
    const weight = term.weight * (1 - (commonness[index] ?? 0))
    const share = term.kind === 'joined' ? 0 : weight * (0.25 + overall / rarity(0, searched.length))
    const value = weight * (overall + inSource)
    // Falls off much faster than rarity does: it singles out the few files that share an unusual name.
    const rareValue = (weight * (inCode ? 1 : 0.4)) / Math.max(1, sourceHolders, items.length / 8)
    for (let at = 0; at < items.length; at++) {
      const file = items[at] ?? 0
      const count = counts[at] ?? 0
      const score = value * saturate(count, lengths[file] ?? 1)
      add(text, file, score)
      add(repeatedText, file, value * saturate(count / 6, lengths[file] ?? 1))
      add(cover, file, share)
      add(rareWords, file, rareValue)
      if (inProse) add(proseText, file, score)
      if (inCode) add(codeText, file, score)
      if (!inTitle) continue
      add(titleText, file, score)
      add(titleCover, file, share)
    }
    const chunkValue = weight * (rarity(chunks.length, content.liveChunks) + inSource)
    for (let at = 0; at < chunks.length; at++) {
      const chunk = chunks[at] ?? 0
      const length = 0.4 + (0.6 * (chunkLengths[chunk] ?? 0)) / meanChunkLength
      const score = chunkValue * saturate(chunkCounts[at] ?? 0, length)
      add(chunkText, chunk, score)
      add(chunkCover, chunk, share)
      if (!inTitle) continue
      add(titleChunk, chunk, score)
      add(titleChunkCover, chunk, share)
    }
    const titleShare = term.inTitle ? share : 0
    terms.push({ ...term, weight, holders: items.length, sourceHolders, rarity: overall, share, titleShare })
  })
  takeBestChunks(corpus, chunkText, signals.chunk, text)
  takeBestChunks(corpus, titleChunk, signals.titleChunk, titleText)
  takeBestChunks(corpus, chunkCover, signals.chunkCover, cover)
  takeBestChunks(corpus, titleChunkCover, signals.titleChunkCover, titleCover)
  normalise(terms, 'share', [signals.cover, signals.chunkCover])
  normalise(terms, 'titleShare', [signals.titleCover, signals.titleChunkCover])
  return terms
}

/** Scales the terms' shares to sum to 1, and the sums of them likewise. */
function normalise(terms: readonly WeighedTerm[], field: 'share' | 'titleShare', sums: readonly Scores[]): void {
  const total = terms.reduce((sum, term) => sum + term[field], 0)
  for (const term of terms) term[field] = shareOf(term[field], total)
  for (const scores of sums) for (let at = 0; at < scores.length; at++) scores[at] = shareOf(scores[at] ?? 0, total)
}

function scorePhrases(corpus: Corpus, query: Query, lengths: Scores, signals: Signals): number[] {
  const { content, searched } = corpus
  const inChunks = blankChunkScores(corpus, 'chunk')
  const holders = query.phrases.map(({ key, inTitle, isFiller }) => {
    const { items, counts, chunks } = content.lookUp(key)
    const value = rarity(items.length, searched.length) * (isFiller ? 0.5 : 1) * (inTitle ? 2 : 1)
    for (let at = 0; at < items.length; at++) {
      const file = items[at] ?? 0
      const score = value * saturate(counts[at] ?? 0, Math.sqrt(lengths[file] ?? 1))
      add(signals.phrase, file, score)
      if (inTitle) add(signals.titlePhrase, file, score)
    }
    for (const chunk of chunks) add(inChunks, chunk, value)
    return items.length
  })
  takeBestChunks(corpus, inChunks, signals.chunkPhrase, signals.phrase)
  return holders
}

function scoreNameParts(corpus: Corpus, terms: readonly WeighedTerm[], lengths: Scores, signals: Signals): void {
  const { content, searched } = corpus
  const inChunks = blankChunkScores(corpus, 'chunk')
  for (const { key, weight, inTitle } of terms) {
    const { items, counts, chunks } = content.lookUp(namePartKey(key))
    const value = weight * rarity(items.length, searched.length)
    for (let at = 0; at < items.length; at++) {
      const file = items[at] ?? 0
      const score = value * saturate(counts[at] ?? 0, Math.sqrt(lengths[file] ?? 1))
      add(signals.namePart, file, score)
      if (inTitle) add(signals.titleNamePart, file, score)
    }
    for (const chunk of chunks) add(inChunks, chunk, value)
  }
  takeBestChunks(corpus, inChunks, signals.bestNamePart, signals.namePart)
}

/** How well each file's text answers the query. `commonness` discounts each term, from 0 to 1. */
export function weighText(corpus: Corpus, query: Query, commonness: Scores): TextEvidence {
  const signals = emptyScores(TEXT_SIGNALS, corpus.files.length)
  const lengths = relativeLengths(corpus)
  const terms = scoreWords(corpus, query, commonness, lengths, signals)
  scoreNameParts(corpus, terms, lengths, signals)
  return { signals, terms, phraseHolders: scorePhrases(corpus, query, lengths, signals) }
}
