import { diffArrays } from 'diff'

/** `start` is counted from 0. */
export interface Span {
  start: number
  length: number
}

export type Followed = { state: 'same' | 'changed'; span: Span } | { state: 'gone' }

/** Past this many edits the file counts as rewritten, which bounds the time that a comparison takes. */
const MOST_EDITS = 2_000
/** How far a replacement may outgrow the lines that it replaces. */
const MOST_GROWTH = 40

export function splitLines(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/)
}

/** For each old line, its place among the new ones, or -1. */
function placesOf(before: readonly string[], after: readonly string[]): number[] {
  const places = before.map(() => -1)
  // Lines that only one side has cannot pair up, and leaving them out makes most rewrites cheap to compare.
  const shared = (lines: readonly string[], others: Set<string>): { line: string; at: number }[] =>
    lines.flatMap((line, at) => (others.has(line) ? [{ line, at }] : []))
  const [olds, news] = [shared(before, new Set(after)), shared(after, new Set(before))]
  const parts = diffArrays(olds, news, { comparator: (a, b) => a.line === b.line, maxEditLength: MOST_EDITS })
  let [oldAt, newAt] = [0, 0]
  for (const { added, removed, count } of parts ?? []) {
    if (!added && !removed) {
      olds.slice(oldAt, oldAt + count).forEach(({ at }, step) => (places[at] = news[newAt + step]?.at ?? -1))
    }
    if (!added) oldAt += count
    if (!removed) newAt += count
  }
  return places
}

function copiesOf(block: readonly string[], lines: readonly string[]): number[] {
  return lines.flatMap((_, start) => (block.every((line, step) => lines[start + step] === line) ? [start] : []))
}

/** What stands where the span stood: between the nearest lines, in it or around it, that survived. */
function replacementOf({ start, length }: Span, places: number[], newLength: number): Span {
  const survives = (place: number): boolean => place >= 0
  const inside = places.slice(start, start + length)
  const [first = -1, last = -1] = [inside[0], inside.at(-1)]
  let from = survives(first) ? first : (places.slice(0, start).findLast(survives) ?? -1) + 1
  let to = survives(last) ? last + 1 : (places.slice(start + length).find(survives) ?? newLength)
  from = Math.max(from, (inside.find(survives) ?? from) - length - MOST_GROWTH)
  to = Math.min(to, (inside.findLast(survives) ?? from) + length + MOST_GROWTH)
  return { start: from, length: to - from }
}

/** Finds a span of a file's old lines among its new ones. */
export function followLines(before: readonly string[], after: readonly string[], span: Span): Followed {
  const block = before.slice(span.start, span.start + span.length)
  const [oldCopies, newCopies] = [copiesOf(block, before), copiesOf(block, after)]
  const same = (start: number): Followed => ({ state: 'same', span: { start, length: block.length } })
  const [onlyCopy] = newCopies
  if (onlyCopy !== undefined && newCopies.length === 1 && oldCopies.length === 1) return same(onlyCopy)

  const places = placesOf(before, after)
  const first = places[span.start] ?? -1
  if (first >= 0 && block.every((_, step) => places[span.start + step] === first + step)) return same(first)

  const replacement = replacementOf(span, places, after.length)
  const distance = (start: number): number => Math.abs(start - replacement.start)
  // An untouched twin of the lines must not pass for them.
  const twins = new Set(oldCopies.filter((start) => start !== span.start).map((start) => places[start]))
  const [nearest] = newCopies.filter((start) => !twins.has(start)).sort((one, other) => distance(one) - distance(other))
  if (nearest !== undefined) {
    const liesInPlace = nearest >= replacement.start && distance(nearest) < replacement.length
    if (liesInPlace || (replacement.length === 0 && newCopies.length >= oldCopies.length)) return same(nearest)
  }

  const newLines = after.slice(replacement.start, replacement.start + replacement.length)
  return newLines.some((line) => line.trim() !== '') ? { state: 'changed', span: replacement } : { state: 'gone' }
}
