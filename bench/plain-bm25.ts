import type { Corpus } from '@/lib/repo/index/corpus'
import { add, bestOf, rarity, saturate } from '@/lib/repo/rank/scores'
import { wordKey } from '@/lib/repo/text/term-keys'
import { stemsOf } from '@/lib/text/index-terms'

/** The baseline: BM25 (k1 1.2, b 0.75) over whole files, on the same terms as the index, and nothing else. */
export function rankByBm25({ content, files, searched }: Corpus, query: string, limit: number): number[] {
  const meanLength = searched.reduce((sum, file) => sum + (content.lengths[file] ?? 0), 0) / searched.length
  const scores = new Float32Array(files.length)
  for (const stem of new Set(stemsOf(query))) {
    const { items, counts } = content.lookUp(wordKey(stem))
    const weight = rarity(items.length, searched.length)
    items.forEach((file, at) => {
      add(scores, file, weight * saturate(counts[at] ?? 0, (content.lengths[file] ?? 0) / meanLength))
    })
  }
  return bestOf(scores, limit)
}
