import type { Corpus } from '@/lib/repo/index/corpus'
import { emptyScores, largest, type Scores } from './scores'

const CHUNK_SIGNALS = ['chunk', 'titleChunk', 'chunkCover', 'titleChunkCover'] as const
const scratchByCorpus = new WeakMap<Corpus, Record<(typeof CHUNK_SIGNALS)[number], Scores>>()

/** Scores by chunk are large and short-lived. Reusing them spares the collector, whose pauses make the slowest queries. */
export function blankChunkScores(corpus: Corpus, name: (typeof CHUNK_SIGNALS)[number]): Scores {
  const scratch = scratchByCorpus.get(corpus) ?? emptyScores(CHUNK_SIGNALS, corpus.content.chunkLines.length)
  scratchByCorpus.set(corpus, scratch)
  return scratch[name].fill(0)
}

/** Sets each file's score to that of its best chunk. Files with no `hits` are passed over. */
export function takeBestChunks({ content }: Corpus, chunkScores: Scores, fileScores: Scores, hits: Scores): void {
  const { firstChunks, chunkEnds } = content
  for (let file = 0; file < fileScores.length; file++) {
    if (hits[file] !== 0) fileScores[file] = largest(chunkScores, firstChunks[file] ?? 0, chunkEnds[file] ?? 0)
  }
}
