import { isFoundBy, writtenWords } from '@/lib/text/search-words'

const LEAD = 24
const LENGTH = 140

export type Snippet = { text: string; isMatch: boolean }[]

/** One line around the first of the typed words, with each of them marked. */
export function snippetOf(text: string, typed: string[]): Snippet {
  const marks: { start: number; end: number }[] = []
  for (const { word, start, end } of writtenWords(text)) {
    if (start >= (marks[0]?.start ?? start) + LENGTH) break
    if (!typed.some((prefix) => isFoundBy(prefix, word))) continue
    const last = marks.at(-1)
    if (last && start <= last.end) last.end = Math.max(last.end, end)
    else marks.push({ start, end })
  }
  const first = marks[0]?.start ?? 0
  const lead = text.slice(Math.max(0, first - LEAD), first)
  const lineStart = lead.lastIndexOf('\n') + 1
  const isCut = first > LEAD && lineStart === 0
  let at = first - lead.length + (isCut ? lead.indexOf(' ') + 1 : lineStart)

  const pieces: Snippet = [{ text: isCut ? '…' : '', isMatch: false }]
  const stop = first + LENGTH
  for (const { start, end } of marks) {
    pieces.push({ text: text.slice(at, start), isMatch: false })
    at = Math.min(end, stop)
    pieces.push({ text: text.slice(start, at), isMatch: true })
  }
  pieces.push({ text: text.slice(at, stop) + (text.length > stop ? '…' : ''), isMatch: false })
  return pieces
    .filter((piece) => piece.text !== '')
    .map((piece) => ({
      ...piece,
      text: piece.text.toWellFormed().replace(/\s+/g, (gap) => (gap.includes('\n') ? ' · ' : ' ')),
    }))
}
