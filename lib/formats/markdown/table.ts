import { cell } from './escape'
import type { Line } from './parse'

export interface Table {
  /** In lower case, without bold. */
  columns: string[]
  rows: { number: number; cells: string[] }[]
  lastLine: number
}

const DELIMITER = /^(?=.*\|)(?=.*-)[-|:\s]+$/

export function tableRow(cells: string[]): string {
  return `| ${cells.map(cell).join(' | ')} |`
}

export function writeTable(columns: string[], rows: string[][]): string {
  return [columns, columns.map(() => '---'), ...rows].map(tableRow).join('\n')
}

function cellsOf(row: string): string[] {
  const inner = row.replace(/^\|/, '').replace(/(?<!\\)\|$/, '')
  return inner.split(/(?<!\\)\|/).map((text) => text.trim().replaceAll('\\|', '|'))
}

/** Read here because remark-gfm takes quadratic time over a table's rows. */
export function readTables(lines: Line[]): Table[] {
  const tables: Table[] = []
  for (const [index, { number, text }] of lines.entries()) {
    const table = tables.at(-1)
    const header = lines[index - 1]
    if (table?.lastLine === number - 1 && text.includes('|')) {
      table.rows.push({ number, cells: cellsOf(text) })
      table.lastLine = number
    } else if (header?.number === number - 1 && DELIMITER.test(text)) {
      const columns = cellsOf(header.text).map((name) => name.replaceAll('*', '').toLowerCase())
      tables.push({ columns, rows: [], lastLine: number })
    }
  }
  return tables
}

/** A row's cell in the first column whose name matches. */
export function cellIn(table: Table, cells: string[], column: RegExp): string {
  return cells[table.columns.findIndex((name) => column.test(name))] ?? ''
}
