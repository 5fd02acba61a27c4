import type { LoggedEntry } from './find-entries'

export const EXPORT_FORMATS = ['csv', 'json'] as const

const COLUMNS = ['id', 'at', 'actorId', 'actorName', 'type', 'summary', 'planKey', 'planTitle', 'details'] as const

/** Without it, Excel reads the file in the machine's own code page. */
const BYTE_ORDER_MARK = '\uFEFF'

/** Spreadsheets run a cell that starts like a formula, quoted or not, so such a cell gets an apostrophe first. */
export function csvCell(text: string): string {
  const inert = /^(?:[\t\r\n]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u.test(text) ? `'${text}` : text
  return `"${inert.replaceAll('"', '""')}"`
}

function csvRow(entry: LoggedEntry): string {
  const cells = COLUMNS.map((column) => (column === 'details' ? JSON.stringify(entry.details) : (entry[column] ?? '')))
  return `${cells.map(csvCell).join(',')}\r\n`
}

/** Parts written one after another make a whole file. */
export function exportPart(
  format: (typeof EXPORT_FORMATS)[number],
  entries: LoggedEntry[],
  { first, last }: { first: boolean; last: boolean },
): string {
  if (format === 'csv')
    return (first ? `${BYTE_ORDER_MARK}${COLUMNS.join(',')}\r\n` : '') + entries.map(csvRow).join('')
  const items = entries.map((entry) => `\n${JSON.stringify(entry)}`).join(',')
  return `${first ? '[' : ''}${items}${last ? '\n]\n' : ','}`
}
