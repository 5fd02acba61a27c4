import type { Unit, UnitFile } from '@/lib/engine/artifacts/design'
import type { Criterion } from '@/lib/engine/artifacts/scope'

/** The lists of a unit whose rows can be moved. */
export const ROW_LISTS = ['files', 'criteria', 'scenarios'] as const
export type RowList = (typeof ROW_LISTS)[number]
export type Row = UnitFile | Criterion | string

export const ROW_NOUNS: Record<RowList, string> = { files: 'file', criteria: 'criterion', scenarios: 'scenario' }

/** How a command names a row. A position would name another once a teammate has added one. */
export function rowKey(row: Row): string {
  if (typeof row === 'string') return row
  return 'id' in row ? row.id : `${row.intent} ${row.path}`
}

export function rowText(row: Row): string {
  if (typeof row === 'string') return row
  return 'id' in row ? row.text : row.path
}

export function rowsIn(unit: Unit, list: RowList): Row[] {
  return unit[list]
}

/** `rows` must be of the list's own kind. */
export function withRows(unit: Unit, list: RowList, rows: Row[]): Unit {
  return { ...unit, [list]: rows }
}

/** The rows with one more, before the row with that key or else last. A file or scenario is never listed twice. */
export function withRow(rows: Row[], row: Row, before: string | null = null): Row[] {
  if (rows.some((other) => rowKey(other) === rowKey(row))) {
    // Two units may each have a criterion of one id.
    const isCriterion = typeof row !== 'string' && 'id' in row
    return isCriterion ? withRow(rows, { ...row, id: `${row.id}-2` }, before) : rows
  }
  const at = rows.findIndex((other) => rowKey(other) === before)
  return rows.toSpliced(at === -1 ? rows.length : at, 0, row)
}
