import type { RelatedChoice } from '@/lib/engine/discover/related-plan'
import { findFrontmatter } from '@/lib/formats/markdown/frontmatter'
import { linesOf } from '@/lib/formats/markdown/parse'
import { readTables, tableRow } from '@/lib/formats/markdown/table'
import type { FileEdit } from '@/lib/formats/publishing/file-edit'
import { nameOf } from '@/lib/text/paths'
import { openIndex, opensWithId, type UpdatedIndex } from './index-file'
import { PLANS_INDEX } from './plan-paths'
import { corruptIndexWarning } from './plans-index'

const STATUSES = { resume: 'superseded', archive: 'archived', 'create-new': 'archived' } as const

/** The file with another `status` in its frontmatter, which it is given if it has none. */
function withStatus(text: string, status: string): string {
  const { lines, save } = openIndex(text)
  const line = `status: ${status}`
  const frontmatter = findFrontmatter(lines)
  if (!frontmatter) return save(['---', line, '---', '', ...lines])
  const { start, end } = frontmatter
  const own = lines.findIndex((each, at) => at > start && at < end && /^["']?status["']?\s*:/i.test(each))
  return save(own === -1 ? lines.toSpliced(start + 1, 0, line) : lines.with(own, line))
}

function retireRow(existing: string, { action, key, file }: RelatedChoice): UpdatedIndex {
  const warning = corruptIndexWarning(existing)
  if (warning) return { content: existing, warning }
  const index = openIndex(existing)
  const name = nameOf(file)
  // Only the first cell says whose row it is; the others may mention any plan.
  const isOwn = (cell = ''): boolean =>
    (key !== null && opensWithId(cell, key)) || cell.includes(`(${name})`) || cell.includes(`/${name})`)
  for (const { columns, rows } of readTables(linesOf(index, index.blocks))) {
    const row = rows.find(({ cells }) => isOwn(cells[0]))
    if (!row) continue
    if (action === 'delete') return { content: index.save(index.lines.toSpliced(row.number - 1, 1)), warning: null }
    if (!columns.includes('status')) {
      return {
        content: existing,
        warning: `The plans index has no status column, so only ${file} is marked as ${STATUSES[action]}.`,
      }
    }
    const cells = columns.map((column, at) => (column === 'status' ? STATUSES[action] : (row.cells[at] ?? '')))
    return { content: index.save(index.lines.with(row.number - 1, tableRow(cells))), warning: null }
  }
  return { content: existing, warning: null }
}

/** What the choices about related plans do to those plans' files and to the plans index. */
export function retirementEdits(choices: RelatedChoice[]): FileEdit[] {
  return choices.flatMap((choice): FileEdit[] => {
    const { action, file } = choice
    return [
      {
        path: file,
        edit: (existing) => ({
          content: existing === null || action === 'delete' ? null : withStatus(existing, STATUSES[action]),
          warning: null,
        }),
      },
      {
        path: PLANS_INDEX,
        edit: (existing) => (existing === null ? { content: null, warning: null } : retireRow(existing, choice)),
      },
    ]
  })
}
