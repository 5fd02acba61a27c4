import { closest } from 'fastest-levenshtein'
import { diff3Merge, diffIndices } from 'node-diff3'
import { canonicalJson, sameJson, isRecord } from '@/lib/engine/same-json'

export interface Merged<Value = unknown> {
  /** Both sides' changes. Where they changed the same part, it holds `mine`. */
  value: Value
  clashed: boolean
}

/** Aligning takes quadratic time at worst, so anything longer is compared whole. */
const MOST_PIECES = 2_000
const MOST_WORDS = 600
const SENTENCE_START = /(?<=\n|[.!?] |[。！？])(?=\S)/
/** A path is one word. Scripts without spaces go by character. */
const WORD = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]|\s+|[^\s\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}]+/gu

function joined(parts: Merged<string>[]): Merged<string> {
  return { value: parts.map(({ value }) => value).join(''), clashed: parts.some(({ clashed }) => clashed) }
}

function sentencesOf(text: string): string[] {
  return text.split(SENTENCE_START)
}

function mergeBy(
  split: (text: string) => string[],
  most: number,
  texts: [base: string, mine: string, theirs: string],
  settle: (base: string, mine: string, theirs: string) => Merged<string>,
): Merged<string> {
  const [base = [], mine = [], theirs = []] = texts.map(split)
  if (Math.max(base.length, mine.length, theirs.length) > most) return settle(...texts)
  const parts = diff3Merge(mine, base, theirs).map(({ ok, conflict }) =>
    conflict
      ? settle(conflict.o.join(''), conflict.a.join(''), conflict.b.join(''))
      : { value: ok.join(''), clashed: false },
  )
  return joined(parts)
}

/** Sentences that clash stay whole, since halves of two rewordings make no sense together. */
function mergeWords(base: string, mine: string, theirs: string): Merged<string> {
  const clash = { value: mine, clashed: true }
  const merged = mergeBy(
    (text) => text.match(WORD) ?? [],
    MOST_WORDS,
    [base, mine, theirs],
    () => clash,
  )
  if (!merged.clashed) return merged
  const [old = [], my = [], their = []] = [base, mine, theirs].map(sentencesOf)
  const isParallel =
    old.length > 1 && old.length <= MOST_PIECES && old.length === my.length && old.length === their.length
  return isParallel ? joined(old.map((each, place) => mergeWords(each, my[place] ?? '', their[place] ?? ''))) : clash
}

/** For each item of `after`, its place in `before`, or -1 if it is new. Items without an id are known by place and likeness. */
export function placesIn(before: readonly unknown[], after: readonly unknown[]): number[] {
  if ([...before, ...after].every((item) => isRecord(item) && 'id' in item)) {
    const places = new Map(before.map((item, place) => [(item as { id: unknown }).id, place]))
    return after.map((item) => places.get((item as { id: unknown }).id) ?? -1)
  }
  const [old, now] = [before.map(canonicalJson), after.map(canonicalJson)]
  const isOneEdit = old.length === now.length && now.filter((item, place) => item !== old[place]).length <= 1
  if (isOneEdit || Math.max(old.length, now.length) > MOST_PIECES)
    return now.map((_item, place) => (place < old.length ? place : -1))

  const places: number[] = []
  let next = 0
  const keepUpTo = (end: number): void => {
    while (places.length < end) places.push(next++)
  }
  for (const { buffer1Content: gone, buffer2Content: come, buffer2 } of diffIndices(old, now)) {
    keepUpTo(buffer2[0])
    places.push(...rewordings(gone, come).map((place) => (place < 0 ? -1 : next + place)))
    next += gone.length
  }
  keepUpTo(now.length)
  return places
}

const MOST_COMPARED = 20
const COMPARED_CHARACTERS = 300

/** Which of the items that went each one that came in their place rewords, or -1. */
function rewordings(gone: string[], come: string[]): number[] {
  if (gone.length === come.length) return come.map((_item, place) => place)
  const places = come.map(() => -1)
  if (Math.max(gone.length, come.length) > MOST_COMPARED) return places
  const isShrunk = come.length < gone.length
  const starts = (items: string[]): string[] => items.map((item) => item.slice(0, COMPARED_CHARACTERS))
  const [fewer, more] = isShrunk ? [starts(come), starts(gone)] : [starts(gone), starts(come)]
  let from = 0
  for (const [place, item] of fewer.entries()) {
    const match = more.indexOf(closest(item, more.slice(from, more.length - fewer.length + place + 1)), from)
    places[isShrunk ? place : match] = isShrunk ? match : place
    from = match + 1
  }
  return places
}

/** A list's items under names that are the same on both sides: a place in the base, or what a new item is. */
function named(base: unknown[], side: unknown[]): Map<number | string, unknown> {
  const items = new Map<number | string, unknown>()
  for (const [index, place] of placesIn(base, side).entries()) {
    const item = side[index]
    let name = place >= 0 && !items.has(place) ? place : canonicalJson(isRecord(item) ? (item.id ?? item) : item)
    while (items.has(name)) name = `${name}+`
    items.set(name, item)
  }
  return items
}

function mergeLists(base: unknown[], mine: unknown[], theirs: unknown[]): Merged {
  const [my, their] = [named(base, mine), named(base, theirs)]
  const kept = [...my.keys()].filter((name) => typeof name === 'number')
  const isReordered = kept.some((place, index) => place < (kept[index - 1] ?? 0))
  const [leading, following] = isReordered ? [my, their] : [their, my]
  const order = [...leading.keys()]
  let at = 0
  for (const name of following.keys()) {
    if (!leading.has(name)) {
      // What both added at one place stays in two runs.
      while (typeof order[at] === 'string' && !following.has(order[at] ?? '')) at++
      order.splice(at, 0, name)
    }
    at = order.indexOf(name) + 1
  }
  const parts = order.map((name) =>
    merge(typeof name === 'number' ? base[name] : undefined, my.get(name), their.get(name)),
  )
  return {
    value: parts.map(({ value }) => value).filter((value) => value !== undefined),
    clashed: parts.some(({ clashed }) => clashed),
  }
}

/** A three-way merge of a field's values: texts by sentence and word, lists by item, records by key. */
export function merge(base: unknown, mine: unknown, theirs: unknown): Merged {
  if (sameJson(base, theirs) || sameJson(mine, theirs)) return { value: mine, clashed: false }
  if (sameJson(base, mine)) return { value: theirs, clashed: false }
  if (typeof base === 'string' && typeof mine === 'string' && typeof theirs === 'string')
    return mergeBy(sentencesOf, MOST_PIECES, [base, mine, theirs], mergeWords)
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs)) return mergeLists(base, mine, theirs)
  if (!isRecord(base) || !isRecord(mine) || !isRecord(theirs)) return { value: mine, clashed: true }
  const parts = Object.keys({ ...theirs, ...mine }).map((key) => ({ key, ...merge(base[key], mine[key], theirs[key]) }))
  return {
    value: Object.fromEntries(parts.flatMap(({ key, value }) => (value === undefined ? [] : [[key, value]]))),
    clashed: parts.some(({ clashed }) => clashed),
  }
}
