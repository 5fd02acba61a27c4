import { diffArrays } from 'diff'

/** Lines of the base, from `start` up to `end`, and what stands in their place. */
interface Hunk {
  start: number
  end: number
  lines: string[]
}

/** Past this many changed lines, two edits count as a conflict rather than keep the process busy. */
const MOST_CHANGED_LINES = 2_000

function hunksOf(base: string[], changed: string[]): Hunk[] | null {
  const changes = diffArrays(base, changed, { maxEditLength: MOST_CHANGED_LINES })
  if (!changes) return null
  const hunks: Hunk[] = []
  let at = 0
  for (const { added, removed, value } of changes) {
    const end = added ? at : at + value.length
    const last = hunks.at(-1)
    const lines = added ? value : []
    if (last?.end === at && (added || removed)) Object.assign(last, { end, lines: [...last.lines, ...lines] })
    else if (added || removed) hunks.push({ start: at, end, lines })
    at = end
  }
  return hunks
}

/** Two edits of one text, together. Null when they change the same line, or add different ones in the same place. */
export function mergeLines(base: string, one: string, other: string): string | null {
  if (one === base || one === other) return other
  if (other === base) return one
  const lines = base.split('\n')
  const [ones, others] = [hunksOf(lines, one.split('\n')), hunksOf(lines, other.split('\n'))]
  if (!ones || !others) return null
  const pieces: string[][] = []
  let last: Hunk = { start: -1, end: 0, lines: [] }
  for (const hunk of [...ones, ...others].sort((a, b) => a.start - b.start || a.end - b.end)) {
    const isSamePlace = hunk.start === last.start && hunk.end === last.end
    if (isSamePlace && hunk.lines.join('\n') === last.lines.join('\n')) continue
    if (isSamePlace || hunk.start < last.end) return null
    pieces.push(lines.slice(last.end, hunk.start), hunk.lines)
    last = hunk
  }
  return [...pieces.flat(), ...lines.slice(last.end)].join('\n')
}
