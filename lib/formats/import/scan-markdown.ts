import { indentOf, type Line } from '@/lib/formats/markdown/parse'

const BULLET = /^(?:[-+*•◦▪]|\d{1,9}[.)])(?:\s+|$)/
const HEADING = /^#{1,6}(?:\s+|$)/
const RULE = /^(?:-{3,}|={3,}|\*{3,}|_{3,})$/
const WITHOUT_TEXT = /^(?:$|>|<\/?(?:details|summary|div)\b)/i
const FENCE = /^(?:`{3,}(?=[^`]*$)|~{3,})/

/** A fenced block. `line` is that of its first line of code. */
export interface Block {
  text: string
  line: number
  language: string
}

export interface Scan {
  lines: Line[]
  code: Block[]
  /** The numbers of the lines in fences and comments that were closed. */
  hidden: Set<number>
}

/** Where a fence or comment ends: at its closing line, or before the next task when it stands inside one. */
function endOf(raw: string[], start: number, fence: string | undefined): number | null {
  const isNested = indentOf(raw[start] ?? '') > 0
  for (let at = fence ? start + 1 : start; at < raw.length; at++) {
    const text = raw[at]?.trim() ?? ''
    if (fence ? text.startsWith(fence) && FENCE.exec(text)?.[0] === text : text.includes('-->')) return at
    if (fence && isNested && /^[-+*] \[.\] /.test(raw[at] ?? '')) return at - 1
  }
  return null
}

/**
 * The lines of a Markdown text, as `linesOf` gives them, in one pass. Other tools' files may hold 2 MB of anything,
 * and remark's time grows with the square of an item's length.
 */
export function scanMarkdown(raw: string[]): Scan {
  const scan: Scan = { lines: [], code: [], hidden: new Set() }
  for (let at = 0; at < raw.length; at++) {
    const text = raw[at]?.trim() ?? ''
    const last = scan.lines.at(-1)
    const above = last?.number === at && last.kind !== 'heading' ? last : undefined
    const fence = FENCE.exec(text)?.[0]
    if (fence !== undefined || text.startsWith('<!--')) {
      const end = endOf(raw, at, fence)
      if (end === null) break
      const language = text.slice(fence?.length).trim()
      if (fence) scan.code.push({ text: raw.slice(at + 1, end).join('\n'), line: at + 2, language })
      for (let hidden = at; hidden <= end; hidden++) scan.hidden.add(hidden + 1)
      at = end
    } else if (RULE.test(text)) {
      const isUnderline = above?.kind === 'paragraph' && /^[-=]/.test(text) && !above.text.startsWith('**')
      if (isUnderline) Object.assign(above, { kind: 'heading', column: -1 })
    } else if (!WITHOUT_TEXT.test(text)) {
      const heading = HEADING.exec(text)?.[0]
      const bullet = BULLET.exec(text)?.[0]
      scan.lines.push({
        number: at + 1,
        text: text.slice((heading ?? bullet ?? '').length),
        column: heading ? -1 : indentOf(raw[at] ?? '') + Number(bullet !== undefined),
        kind: heading ? 'heading' : bullet ? 'item' : above ? 'more' : 'paragraph',
      })
    }
  }
  return scan
}
