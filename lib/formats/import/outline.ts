import type { AuditFinding, ImportedFile } from '@/lib/engine/import/imported-plan'
import type { TaskStatus } from '@/lib/engine/tasks/task'
import { findFrontmatter } from '@/lib/formats/markdown/frontmatter'
import type { Line } from '@/lib/formats/markdown/parse'
import { readTables } from '@/lib/formats/markdown/table'
import { checkLimitsEarly } from '@/lib/formats/plan-limits'
import { documentFiles } from './document-files'
import { checkTaskCount, unreadable, withoutFences } from './reading'
import { scanMarkdown, type Block } from './scan-markdown'
import { readSections, type Section } from './sections'

/** A Markdown file as the readers see it. */
export interface Outline {
  raw: string[]
  /** Without frontmatter, code and comments. */
  lines: Line[]
  code: Block[]
  sections: Section[]
  /** Every path that it names, by line. */
  files: Map<number, ImportedFile[]>
  title: string
  overview: string
  /** Lines that look like tasks but are none. */
  unread: AuditFinding[]
}

export interface Box {
  status: TaskStatus
  mark: string
  isOptional: boolean
  text: string
}

/** No pattern is tried on more of a line than this. */
const LONGEST_LINE = 10_000
const BULLET = /^(?:[-+*]|\d{1,9}[.)]) ?/
const BOX = /^\[ {0,2}([^\s\d\]]\uFE0F?|) {0,2}\](?![(:])(\\?\*(?!\*))?(.*)$/su
const LOOKS_LIKE_TASK =
  /^[\s>]{0,120}(?:[-+*]|\d{1,9}[.)])\s{0,8}(?:\[[ xX]{0,4}(?:\](?!\()|[)}]|$)|\[[xX]? (?![^\]]*\])|\([ xX]\) )/

function statusOf(mark: string): TaskStatus {
  if (/^[xX✓✔✅☑]/u.test(mark)) return 'completed'
  return mark === '-' ? 'in-progress' : 'not-started'
}

/** The checkbox that opens a line, if it has one. An unknown mark counts as not done. */
export function readBox({ text, kind }: Pick<Line, 'text' | 'kind'>): Box | null {
  const [, mark, star, rest = ''] = BOX.exec(kind === 'item' ? text : text.replace(BULLET, '')) ?? []
  if (mark === undefined || rest.trim() === '') return null
  const hasBullet = kind === 'item' || BULLET.test(text)
  if (!hasBullet && !/^\[[ xX]\]/.test(text)) return null
  return { status: statusOf(mark), mark, isOptional: star !== undefined, text: rest.trim() }
}

export function plain(text: string): string {
  return text.replaceAll('**', '').replace(/\s+/g, ' ').trim()
}

/** The first paragraph of the section that says what the plan is for, with its table, or else the line labelled Goal. */
function overviewOf(sections: Section[], lines: Line[]): string {
  const headed = (words: RegExp): Section | undefined =>
    sections.find(({ title, lines: [first] }) => words.test(title) && first?.kind === 'paragraph')
  const section =
    headed(/^(?:overview|summary|goal)\b/i) ?? headed(/^(?:context|purpose|description|story|problem)\b(?! \d)/i)
  if (!section) return lines.map(({ text }) => /^\*\*Goal:?\*\*:? (.+)/.exec(text)?.[1]).find(Boolean) ?? ''
  const [table] = readTables(section.lines)
  const top = table ? table.lastLine - table.rows.length - 1 : Infinity
  const rows = section.lines.filter(({ number }) => number >= top && number <= (table?.lastLine ?? 0))
  const end = section.lines.findIndex(({ kind, number }, at) => number >= top || (at > 0 && kind !== 'more'))
  const paragraph = section.lines.slice(0, end === -1 ? undefined : end)
  return [paragraph.map(({ text }) => text).join(' '), rows.map(({ text }) => text).join('\n')]
    .filter(Boolean)
    .join('\n\n')
}

export function readOutline(text: string): Outline {
  const all = text.split('\n').map((line) => line.slice(0, LONGEST_LINE))
  const front = findFrontmatter(all)
  const isFront = (at: number): boolean =>
    !!front && at >= front.start && at < front.end + Number(front.isClosed) && !LOOKS_LIKE_TASK.test(all[at] ?? '')
  const raw = all.map((line, at) => (isFront(at) ? '' : line))
  checkTaskCount(withoutFences(raw).filter((line) => LOOKS_LIKE_TASK.test(line)).length)
  checkLimitsEarly(raw.join('\n'))

  const { lines, code, hidden } = scanMarkdown(raw)
  const read = new Set(lines.filter(readBox).map(({ number }) => number))
  const why =
    'looks like a task but cannot be read. Write it as “- [ ] text”, outside any quotation or open code fence.'
  const title = lines.find(({ kind, number }) => kind === 'heading' && /^# /.test(raw[number - 1] ?? ''))
  const sections = readSections(lines, raw)
  return {
    raw,
    lines,
    code,
    sections,
    files: documentFiles(sections, code),
    title: plain(title?.text ?? '').replace(/^(?:tasks|implementation plan|plan)(?: ?[:—–-] ?|$)/i, ''),
    overview: overviewOf(sections, lines),
    unread: raw.flatMap((line, at) =>
      LOOKS_LIKE_TASK.test(line) && !read.has(at + 1) && !hidden.has(at + 1) ? unreadable(at + 1, line, why) : [],
    ),
  }
}
