/** A score for each file, or for each commit. */
export type Scores = Float32Array

export function emptyScores<Name extends string>(names: readonly Name[], length: number): Record<Name, Scores> {
  return Object.fromEntries(names.map((name) => [name, new Float32Array(length)])) as Record<Name, Scores>
}

export function add(scores: Scores, at: number, amount: number): void {
  scores[at] = (scores[at] ?? 0) + amount
}

export function raise(scores: Scores, at: number, value: number): void {
  if (value > (scores[at] ?? 0)) scores[at] = value
}

export function largest(scores: Scores, from = 0, to = scores.length): number {
  let best = 0
  for (let at = from; at < to; at++) if ((scores[at] ?? 0) > best) best = scores[at] ?? 0
  return best
}

export const shareOf = (part: number, whole: number): number => (whole > 0 ? part / whole : 0)

/** 0 for 0, and 1 for a typical large value. */
export const logScale = (value: number, typical: number): number => Math.log1p(value) / Math.log1p(typical)

/** BM25's inverse document frequency. */
export const rarity = (holders: number, total: number): number =>
  Math.log(1 + (Math.max(0, total - holders) + 0.5) / (holders + 0.5))

/** BM25's term frequency, from 0 to 1. `relativeLength` is 1 for a document of average length. */
export const saturate = (count: number, relativeLength: number): number => count / (count + 0.3 + 0.9 * relativeLength)

/** The positions of the highest scores above zero, best first. Ties go to the earlier position. */
export function bestOf(scores: Scores, count: number, accept: (at: number) => boolean = () => true): number[] {
  const best: number[] = []
  let floor = 0
  for (let at = 0; at < scores.length && count > 0; at++) {
    const score = scores[at] ?? 0
    if (score <= floor || !accept(at)) continue
    let place = best.length
    while (place > 0 && (scores[best[place - 1] ?? 0] ?? 0) < score) place--
    best.splice(place, 0, at)
    if (best.length > count) best.pop()
    if (best.length === count) floor = scores[best.at(-1) ?? 0] ?? 0
  }
  return best
}
