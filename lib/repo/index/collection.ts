import { COUNT_BITS, COUNT_MASK, postingsOf, type Segment } from './segment'

/** Where a term occurs. The arrays are overwritten by the next look-up in the same collection. */
export interface Hits {
  items: Int32Array
  counts: Int32Array
  chunks: Int32Array
  chunkCounts: Int32Array
}

const NONE = -1

/**
 * The files of one tree, or the commits of one history, numbered as given and seen through the segments that hold
 * them. Whatever else those segments hold is invisible, so no result depends on what happens to be cached.
 */
export class Collection<Summary> {
  /** Undefined for an item that no segment holds. */
  readonly summaries: (Summary | undefined)[]
  /** In words. */
  readonly lengths: Float32Array
  readonly firstChunks: Int32Array
  readonly chunkEnds: Int32Array
  readonly chunkLengths: Uint32Array
  readonly chunkLines: Uint32Array
  readonly meanChunkLength: number
  readonly liveChunks: number
  /** The first item that each chunk belongs to. */
  readonly chunkItems: Int32Array
  /** The next item with the same content. */
  private readonly twins: Int32Array
  private readonly parts: { segment: Segment<Summary>; offset: number }[] = []
  private readonly scratch: Hits

  constructor(keys: readonly string[], segments: readonly Segment<Summary>[]) {
    const chunkCount = segments.reduce((sum, { chunkLines }) => sum + chunkLines.length, 0)
    const byItem = (): Int32Array => new Int32Array(keys.length)
    const byChunk = (): Int32Array => new Int32Array(chunkCount)
    this.summaries = keys.map(() => undefined)
    this.lengths = new Float32Array(keys.length)
    this.firstChunks = byItem()
    this.chunkEnds = byItem()
    this.twins = byItem()
    this.chunkLengths = new Uint32Array(chunkCount)
    this.chunkLines = new Uint32Array(chunkCount)
    this.chunkItems = byChunk().fill(NONE)
    this.scratch = { items: byItem(), counts: byItem(), chunks: byChunk(), chunkCounts: byChunk() }

    const unplaced = new Map<string, number>()
    keys.forEach((key, item) => {
      this.twins[item] = unplaced.get(key) ?? NONE
      unplaced.set(key, item)
    })
    let offset = 0
    let liveChunks = 0
    let liveWords = 0
    for (const segment of segments) {
      const waiting = unplaced.size
      segment.keys.forEach((key, document) => {
        const first = unplaced.get(key)
        if (first === undefined) return
        unplaced.delete(key)
        const start = segment.firstChunks[document] ?? 0
        const end = segment.firstChunks[document + 1] ?? 0
        let length = 0
        for (let chunk = start; chunk < end; chunk++) length += segment.chunkLengths[chunk] ?? 0
        this.chunkItems.fill(first, offset + start, offset + end)
        liveChunks += end - start
        liveWords += length
        for (let item = first; item !== NONE; item = this.twins[item] ?? NONE) {
          this.summaries[item] = segment.summaries[document]
          this.lengths[item] = length
          this.firstChunks[item] = offset + start
          this.chunkEnds[item] = offset + end
        }
      })
      if (unplaced.size === waiting) continue
      this.parts.push({ segment, offset })
      this.chunkLengths.set(segment.chunkLengths, offset)
      this.chunkLines.set(segment.chunkLines, offset)
      offset += segment.chunkLines.length
    }
    this.liveChunks = liveChunks
    this.meanChunkLength = Math.max(1, liveWords / Math.max(1, liveChunks))
  }

  lookUp(key: number): Hits {
    const { items, counts, chunks, chunkCounts } = this.scratch
    const { chunkItems } = this
    let lastItem = NONE
    let count = 0
    let itemCount = 0
    let chunkCount = 0
    for (const { segment, offset } of this.parts) {
      const postings = postingsOf(segment, key)
      for (let at = 0; at < postings.length; at++) {
        const posting = postings[at] ?? 0
        const chunk = offset + (posting >>> COUNT_BITS)
        const item = chunkItems[chunk] ?? NONE
        if (item === NONE) continue
        chunks[chunkCount] = chunk
        chunkCounts[chunkCount++] = posting & COUNT_MASK
        if (item !== lastItem) {
          items[itemCount++] = item
          lastItem = item
          count = 0
        }
        count += posting & COUNT_MASK
        counts[itemCount - 1] = count
      }
    }
    for (let at = 0; at < itemCount; at++) {
      const twin = this.twins[items[at] ?? 0] ?? NONE
      if (twin === NONE) continue
      items[itemCount] = twin
      counts[itemCount++] = counts[at] ?? 0
    }
    return {
      items: items.subarray(0, itemCount),
      counts: counts.subarray(0, itemCount),
      chunks: chunks.subarray(0, chunkCount),
      chunkCounts: chunkCounts.subarray(0, chunkCount),
    }
  }

  /** The chunks of an item that hold a term. */
  chunksWith(key: number, item: number): number[] {
    const start = this.firstChunks[item] ?? 0
    const end = this.chunkEnds[item] ?? 0
    const part = this.parts.findLast(({ offset }) => offset <= start)
    if (part === undefined) return []
    const postings = postingsOf(part.segment, key)
    const chunkAt = (at: number): number => part.offset + ((postings[at] ?? 0) >>> COUNT_BITS)
    let low = 0
    for (let high = postings.length; low < high;) {
      const middle = (low + high) >>> 1
      if (chunkAt(middle) < start) low = middle + 1
      else high = middle
    }
    const found: number[] = []
    for (; low < postings.length && chunkAt(low) < end; low++) found.push(chunkAt(low))
    return found
  }
}
