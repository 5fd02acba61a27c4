import type { UnitFile } from '@/lib/engine/artifacts/design'
import type { RowList } from '@/lib/engine/units/rows'
import { escapedCode, leading } from '@/lib/formats/markdown/escape'
import { indentOf } from '@/lib/formats/markdown/parse'
import { readPastedFiles, readPastedLines } from '@/lib/formats/pasted-lists'
import { intentOf } from '@/lib/formats/read-units'
import { readLabel } from '@/lib/formats/unit-fields'
import type { TypedUnit } from './read-unit-lines'
import { fileRow } from './write-design-text'

// Small changes to a Design's text, which leave the rest as it was typed.

const BULLET = /^\s*(?:(?:[-+*]|\d+[.)])(?:\s+|$))?/

/** The list of a unit that the last of these lines is in, going by its own label and those that it is indented under. */
export function listAt(lines: string[]): RowList | null {
  let indent = Infinity
  let list: RowList | null = null
  for (const [index, line] of lines.toReversed().entries()) {
    if (line.startsWith('## ')) return /units/i.test(line) ? list : null
    if (indentOf(line) >= indent || (index > 0 && line.trim() === '')) continue
    indent = indentOf(line)
    const field = line.includes(':') ? readLabel(line.replace(BULLET, ''))?.field : null
    if (field === 'files' || field === 'criteria' || field === 'scenarios') list = field
    else if (intentOf(field)) list = 'files'
  }
  return null
}

/** What the last of these lines becomes when a list is pasted on it. Null unless it is an empty row of a unit. */
export function pastedRows(lines: string[], pasted: string): string | null {
  const line = lines.at(-1) ?? ''
  const list = line.replace(BULLET, '') === '' ? listAt(lines) : null
  // What was cut from this very text keeps its shape.
  if (list === null || /:\*\*|^\W*U\d+\. /m.test(pasted)) return null
  const rows = list === 'files' ? readPastedFiles(pasted).map(fileRow) : readPastedLines(pasted).map(leading)
  return rows.map((row) => `${' '.repeat(indentOf(line))}- ${row}`).join('\n') || null
}

export function withFile(text: string, { line, lines: firsts }: TypedUnit, file: UnitFile): string {
  const lines = text.split('\n')
  const at = (firsts.files ?? line) - 1
  const head = lines[at] ?? ''
  const under = ' '.repeat(indentOf(head) + 2)
  const added =
    firsts.files === undefined
      ? [head, `${under}- **Files:**`, `${under}  - ${fileRow(file)}`]
      : [head.replace(/ None$/, ''), `${under}- ${fileRow(file)}`]
  return lines.toSpliced(at, 1, ...added).join('\n')
}

/** With `to` null the path goes, and its line with it if that holds nothing else. */
export function withPath(text: string, { line, path }: TypedUnit['files'][number], to: string | null): string {
  const lines = text.split('\n')
  const old = lines[line - 1] ?? ''
  const typed = old.includes(escapedCode(path)) ? escapedCode(path) : path
  if (to !== null)
    return lines
      .with(
        line - 1,
        old.replace(typed, () => escapedCode(to)),
      )
      .join('\n')
  const rest = old.replace([`${typed}, `, `, ${typed}`].find((listed) => old.includes(listed)) ?? typed, '')
  const label = readLabel(rest.replace(BULLET, '').trim())
  const isEmpty = rest.replace(BULLET, '').trim() === '' || (label?.value === '' && label.field !== 'files')
  return lines.toSpliced(line - 1, 1, ...(isEmpty ? [] : [rest])).join('\n')
}
