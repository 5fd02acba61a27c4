/**
 * An immutable inverted index of some documents: blobs, or commits. A document is a run of chunks, and a
 * posting says how often a term occurs in a chunk.
 */
export interface Segment<Summary> {
  /** What identifies each document's content. */
  keys: string[]
  summaries: Summary[]
  /** Each document's first chunk, then the number of chunks. */
  firstChunks: Uint32Array
  /** In words. */
  chunkLengths: Uint32Array
  /** The line of the definition that a chunk holds, or of its start. */
  chunkLines: Uint32Array
  /** Ascending. */
  terms: Uint32Array
  /** Each term's first posting, then the number of postings. */
  firstPostings: Uint32Array
  /** The chunk in the upper bits, the count in the lower `COUNT_BITS`. */
  postings: Uint32Array
}

export const COUNT_BITS = 8
export const COUNT_MASK = 2 ** COUNT_BITS - 1

const NO_POSTINGS = new Uint32Array(0)

export function postingsOf({ terms, firstPostings, postings }: Segment<unknown>, key: number): Uint32Array {
  const term = key >>> 0
  let low = 0
  let high = terms.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((terms[middle] ?? 0) < term) low = middle + 1
    else high = middle
  }
  return terms[low] === term ? postings.subarray(firstPostings[low], firstPostings[low + 1]) : NO_POSTINGS
}
