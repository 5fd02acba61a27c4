import { wordKey } from '@/lib/repo/text/term-keys'
import { termsOfWord } from '@/lib/text/index-terms'

const SLOT_WIDTH = 3

/**
 * Remembers the keys of each word met, so that a word is split and stemmed once. Words are recognised by two
 * hashes taken in place: cutting each one out of its text to ask a Map would double the time of indexing.
 */
export class WordTable {
  /** For each word: its number of parts, their keys, then 1 and the key of the whole, or 0. */
  readonly entries: number[] = [0]
  /** Open addressing: both hashes, then the entry's place, which is 0 for a free slot. */
  private slots = new Int32Array(SLOT_WIDTH * 2 ** 10)
  private used = 0

  /** The place in `entries` of the word between two offsets. */
  find(text: string, start: number, end: number): number {
    let first = end - start
    let second = 0x811c9dc5 | 0
    for (let at = start; at < end; at++) {
      const code = text.charCodeAt(at)
      first = Math.imul(first ^ code, 0x5bd1e995)
      first ^= first >>> 15
      second = Math.imul(second ^ code, 0x01000193)
    }
    const slot = this.slotFor(first, second)
    return this.slots[slot + 2] || this.insert(slot, first, second, text.slice(start, end))
  }

  private slotFor(first: number, second: number): number {
    const { slots } = this
    const mask = slots.length / SLOT_WIDTH - 1
    for (let index = first & mask; ; index = (index + 1) & mask) {
      const slot = index * SLOT_WIDTH
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot
    }
  }

  private insert(slot: number, first: number, second: number, word: string): number {
    const place = this.entries.length
    const { parts, whole } = termsOfWord(word)
    this.entries.push(parts.length)
    for (const part of parts) this.entries.push(wordKey(part))
    if (whole === null) this.entries.push(0)
    else this.entries.push(1, wordKey(whole))
    this.slots.set([first, second, place], slot)
    if (++this.used * 2 * SLOT_WIDTH > this.slots.length) this.grow()
    return place
  }

  private grow(): void {
    const old = this.slots
    this.slots = new Int32Array(old.length * 4)
    for (let slot = 0; slot < old.length; slot += SLOT_WIDTH) {
      if (old[slot + 2] === 0) continue
      this.slots.set(old.subarray(slot, slot + SLOT_WIDTH), this.slotFor(old[slot] ?? 0, old[slot + 1] ?? 0))
    }
  }
}
