import { phraseKey } from '@/lib/repo/text/term-keys'
import { isWordCode } from '@/lib/text/index-terms'
import { COUNT_BITS, COUNT_MASK, type Segment } from './segment'
import { WordTable } from './word-table'

/** A segment is closed at this many term occurrences, which bounds the memory that indexing needs. */
const FULL_AT = 4_000_000
const RADIX_BITS = 11
const RADIX_MASK = 2 ** RADIX_BITS - 1

interface Occurrences {
  terms: Uint32Array
  chunks: Uint32Array
}

const allocate = (length: number): Occurrences => ({ terms: new Uint32Array(length), chunks: new Uint32Array(length) })

/** One stable pass of a radix sort by term. */
function scatter(from: Occurrences, to: Occurrences, length: number, shift: number): void {
  const places = new Uint32Array(RADIX_MASK + 2)
  for (let at = 0; at < length; at++) {
    const next = (((from.terms[at] ?? 0) >>> shift) & RADIX_MASK) + 1
    places[next] = (places[next] ?? 0) + 1
  }
  for (let digit = 1; digit <= RADIX_MASK; digit++) places[digit] = (places[digit] ?? 0) + (places[digit - 1] ?? 0)
  for (let at = 0; at < length; at++) {
    const term = from.terms[at] ?? 0
    const digit = (term >>> shift) & RADIX_MASK
    const place = places[digit] ?? 0
    places[digit] = place + 1
    to.terms[place] = term
    to.chunks[place] = from.chunks[at] ?? 0
  }
}

/** Sorts occurrences by term and folds the repeats within a chunk into counts. Overwrites its input. */
function invert(scratch: Occurrences, length: number): Pick<Segment<never>, 'terms' | 'firstPostings' | 'postings'> {
  const sorted = allocate(length + 1)
  scatter(scratch, sorted, length, 0)
  scatter(sorted, scratch, length, RADIX_BITS)
  scatter(scratch, sorted, length, 2 * RADIX_BITS)
  const { terms, chunks: postings } = scratch
  const firstPostings = new Uint32Array(length + 1)
  let termCount = 0
  let postingCount = 0
  for (let at = 0; at < length;) {
    const term = sorted.terms[at] ?? 0
    const chunk = sorted.chunks[at] ?? 0
    if (termCount === 0 || terms[termCount - 1] !== term) {
      firstPostings[termCount] = postingCount
      terms[termCount++] = term
    }
    const start = at
    while (at < length && sorted.terms[at] === term && sorted.chunks[at] === chunk) at++
    postings[postingCount++] = (chunk << COUNT_BITS) | Math.min(at - start, COUNT_MASK)
  }
  firstPostings[termCount] = postingCount
  return {
    terms: terms.slice(0, termCount),
    firstPostings: firstPostings.slice(0, termCount + 1),
    postings: postings.slice(0, postingCount),
  }
}

/** Collects documents into one segment: start a document, start a chunk, add its text, and so on. */
export class SegmentBuilder<Summary> {
  private readonly keys: string[] = []
  private readonly summaries: Summary[] = []
  private readonly firstChunks: number[] = []
  private readonly chunkLengths: number[] = []
  private readonly chunkLines: number[] = []
  private readonly words = new WordTable()
  private occurrences = allocate(2 ** 14)
  private length = 0

  get isEmpty(): boolean {
    return this.keys.length === 0
  }

  get isFull(): boolean {
    return this.length + this.chunkLines.length >= FULL_AT
  }

  startDocument(key: string, summary: Summary): void {
    this.keys.push(key)
    this.summaries.push(summary)
    this.firstChunks.push(this.chunkLines.length)
  }

  startChunk(line: number): void {
    this.chunkLines.push(line)
    this.chunkLengths.push(0)
  }

  addTerm(key: number): void {
    if (this.length === this.occurrences.terms.length) {
      const larger = allocate(
        Math.ceil(this.length < FULL_AT ? Math.min(this.length * 4, FULL_AT * 1.1) : this.length * 1.25),
      )
      larger.terms.set(this.occurrences.terms)
      larger.chunks.set(this.occurrences.chunks)
      this.occurrences = larger
    }
    this.occurrences.terms[this.length] = key
    this.occurrences.chunks[this.length++] = this.chunkLines.length - 1
  }

  addText(text: string, { phrases }: { phrases: boolean }): void {
    const { entries } = this.words
    let previous = 0
    let count = 0
    for (let end = 0; end < text.length; end++) {
      const start = end
      while (end < text.length && isWordCode(text.charCodeAt(end))) end++
      if (end === start) continue
      let at = this.words.find(text, start, end)
      for (let parts = entries[at++] ?? 0; parts > 0; parts--) {
        const part = entries[at++] ?? 0
        this.addTerm(part)
        if (phrases && count > 0) this.addTerm(phraseKey(previous, part))
        previous = part
        count++
      }
      if (entries[at] === 1) this.addTerm(entries[at + 1] ?? 0)
    }
    this.chunkLengths.push((this.chunkLengths.pop() ?? 0) + count)
  }

  /** The word keys of a name's pieces. */
  partsOf(name: string): number[] {
    const at = this.words.find(name, 0, name.length)
    return this.words.entries.slice(at + 1, at + 1 + (this.words.entries[at] ?? 0))
  }

  finish(): Segment<Summary> {
    return {
      keys: this.keys,
      // Copied, since a string cut from a file's text keeps all of that text in memory.
      summaries: structuredClone(this.summaries),
      firstChunks: Uint32Array.from([...this.firstChunks, this.chunkLines.length]),
      chunkLengths: Uint32Array.from(this.chunkLengths),
      chunkLines: Uint32Array.from(this.chunkLines),
      ...invert(this.occurrences, this.length),
    }
  }
}
