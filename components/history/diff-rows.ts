import { diffArrays } from 'diff'

export interface Suggestion {
  text: string
  change: 'same' | 'added' | 'removed'
}

export type Row =
  { change: Suggestion['change'] | 'edited'; pieces: Suggestion[] } | { change: 'folded'; count: number }

const CONTEXT_LINES = 2
/** Past this many differences the texts have little in common, and the search is not worth its time. */
const MOST_EDITS = 400
/** A path or a name is one word, since pieces of two paths cannot be read. Other scripts go by character. */
const TOKEN = /[\p{sc=Latn}\p{sc=Cyrl}\p{sc=Grek}\d]+(?:[-/._'’]+[\p{sc=Latn}\d]+)*|\s+|./gu

function whole(change: Suggestion['change']): (text: string) => Row {
  return (text) => ({ change, pieces: [{ text, change }] })
}

/** Changed words with only spaces between them become one old phrase and one new. */
function phrased(pieces: Suggestion[]): Suggestion[] {
  const phrases: Suggestion[] = []
  const run = { removed: '', added: '' }
  function endRun(): void {
    for (const change of ['removed', 'added'] as const) {
      if (run[change] !== '') phrases.push({ text: run[change], change })
      run[change] = ''
    }
  }
  for (const [index, { text, change }] of pieces.entries()) {
    if (change === 'same' && (text.trim() !== '' || index === 0 || index === pieces.length - 1)) {
      endRun()
      phrases.push({ text, change })
      continue
    }
    if (change !== 'added') run.removed += text
    if (change !== 'removed') run.added += text
  }
  endRun()
  return phrases
}

/** One line turned into another, word by word. Null where most of it changed, which reads better as two lines. */
function edited(before: string, after: string): Row | null {
  const changes = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MOST_EDITS })
  const pieces = changes?.map(({ value, added, removed }): Suggestion => ({
    text: value.join(''),
    change: added ? 'added' : removed ? 'removed' : 'same',
  }))
  const solid = (text: string): number => text.replace(/\s/g, '').length
  const kept = solid(pieces?.flatMap(({ change, text }) => (change === 'same' ? text : [])).join('') ?? '')
  return pieces && kept * 2 > Math.min(solid(before), solid(after))
    ? { change: 'edited', pieces: phrased(pieces) }
    : null
}

function replaced(removed: string[], added: string[]): Row[] {
  const paired = removed.map((line, index) => (added[index] === undefined ? null : edited(line, added[index])))
  if (paired.every((row) => row === null)) return [...removed.map(whole('removed')), ...added.map(whole('added'))]
  return [
    ...removed.flatMap(
      (line, index) => paired[index] ?? [whole('removed')(line), ...added.slice(index, index + 1).map(whole('added'))],
    ),
    ...added.slice(removed.length).map(whole('added')),
  ]
}

function unchanged(lines: string[], isFirst: boolean, isLast: boolean): Row[] {
  const [head, tail] = [isFirst ? 0 : CONTEXT_LINES, isLast ? 0 : CONTEXT_LINES]
  const count = lines.length - head - tail
  const rows = lines.map(whole('same'))
  return count < 3 ? rows : rows.toSpliced(head, count, { change: 'folded', count })
}

/** Two texts as lines to read: what changed, with a little around it. */
export function diffRows(before: string, after: string): Row[] {
  const linesOf = (text: string): string[] => (text === '' ? [] : text.split('\n'))
  const [old, now] = [linesOf(before), linesOf(after)]
  const changes = diffArrays(old, now, { maxEditLength: MOST_EDITS })
  if (!changes) return [...old.map(whole('removed')), ...now.map(whole('added'))]
  return changes.flatMap(({ value, added, removed }, index) => {
    const next = changes[index + 1]
    if (removed) return replaced(value, next?.added ? next.value : [])
    if (added) return changes[index - 1]?.removed ? [] : value.map(whole('added'))
    return unchanged(value, index === 0, next === undefined)
  })
}
