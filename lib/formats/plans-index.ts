import { appended, openIndex, opensWithId, type UpdatedIndex } from './index-file'
import { inline, link } from './markdown/escape'
import { linesOf } from './markdown/parse'
import { readTables, tableRow, writeTable } from './markdown/table'
import type { PlanDocument } from './plan-document'
import { planFileName } from './plan-paths'
import { levelName } from './plan-sections'

const COLUMNS = ['Plan ID', 'Title', 'tier', 'tier_recommended', 'complexity', 'risk', 'status']
const ID_COLUMN = /^(?:plan(?:[-_ ]id)?|id)$/

export const EMPTY_PLANS_INDEX = `# Plans\n\n${writeTable(COLUMNS, [])}\n`

/** What this plan has for a column. Undefined for a column that Groundplan does not know. */
function cellFor(plan: PlanDocument, column: string): string | undefined {
  const name = column.toLowerCase()
  if (ID_COLUMN.test(name)) return link(plan.key, planFileName(plan))
  const cells = new Map([
    ['title', inline(plan.title)],
    ['tier', plan.tier],
    ['tier_recommended', plan.tierRecommended],
    ['complexity', plan.complexity],
    ['risk', plan.risk && levelName(plan.risk)],
    ['status', plan.status],
    ['created', plan.created],
    ['updated', plan.updated],
  ])
  return cells.get(name.replace(/[- ]/g, '_')) ?? undefined
}

export function corruptIndexWarning(existing: string): string | null {
  return /^(?:<{7}|>{7}) /m.test(existing) || existing.includes('\0')
    ? 'The plans index is corrupt or has an unresolved merge, so it was left as it is. Mend it first.'
    : null
}

/** The plans index with this plan's row added or brought up to date, in whatever columns it has. All else stays. */
export function updatePlansIndex(existing: string, plan: PlanDocument): UpdatedIndex {
  const warning = corruptIndexWarning(existing)
  if (warning) return { content: existing, warning }
  const index = openIndex(existing.trim() === '' ? '# Plans\n' : existing)
  const tables = readTables(linesOf(index, index.blocks)).flatMap((table) => {
    const idAt = table.columns.findIndex((name) => ID_COLUMN.test(name))
    return idAt === -1
      ? []
      : { ...table, own: table.rows.find(({ cells }) => opensWithId(cells[idAt] ?? '', plan.key)) }
  })
  const table = tables.find(({ own }) => own) ?? tables[0]
  if (!table) {
    const fresh = writeTable(COLUMNS, [COLUMNS.map((column) => cellFor(plan, column) ?? '')])
    return { content: index.save(appended(index.lines, fresh)), warning: null }
  }
  const { own } = table
  const row = tableRow(table.columns.map((column, at) => cellFor(plan, column) ?? own?.cells[at] ?? ''))
  const lines = own ? index.lines.with(own.number - 1, row) : index.lines.toSpliced(table.lastLine, 0, row)
  return { content: index.save(lines), warning: null }
}
