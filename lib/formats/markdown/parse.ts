import type { Heading, Nodes, RootContent } from 'mdast'
import { remark } from 'remark'
import { visit } from 'unist-util-visit'

export const MOST_DEPTH = 50
const PIECE_LINES = 30
const LONG_TEXT = 20_000
const REMEMBERED_CHARACTERS = 1_500_000

// Only blocks matter: inline text is read from the source as it was typed. Leaving the rest off also spares the
// parser its slow cases, and lets a list be indented by any amount.
const UNUSED_SYNTAX = `attention autolink characterEscape characterReference codeIndented codeText definition
  hardBreakEscape htmlText labelEnd labelStartImage labelStartLink`.split(/\s+/)
const parser = remark()
  .data('micromarkExtensions', [{ disable: { null: UNUSED_SYNTAX } }])
  .freeze()

export interface Source {
  lines: string[]
  blocks: RootContent[]
}

export interface Line {
  /** From 1. */
  number: number
  /** As typed, without its bullet or heading marks. */
  text: string
  /** Greater for a line that is nested deeper. A heading's is -1. */
  column: number
  /** `more` goes on with the paragraph or item of the line before. */
  kind: 'heading' | 'item' | 'paragraph' | 'more'
}

/** Where a new block opens, unless a fence or HTML is open: at a bullet, or at a heading in the margin. */
function nextOpening(lines: string[], from: number): number {
  let at = from
  while (at < lines.length && !/^(?:(?: {2,})?[-+*]|#{1,6})[ \t]+[^\s*-]/.test(lines[at] ?? '')) at++
  return Math.min(at, lines.length)
}

function innermost(node: Nodes): Nodes {
  const last = ['root', 'list', 'listItem'].includes(node.type) && 'children' in node && node.children.at(-1)
  return last ? innermost(last) : node
}

/** In pieces, because remark's time grows faster than a list's length. */
function parseBlocks(lines: string[]): RootContent[] {
  const blocks: RootContent[] = []
  let start = 0
  let size = PIECE_LINES
  while (start < lines.length) {
    const end = nextOpening(lines, start + size)
    // An empty item stands in for the one that a piece goes on with.
    const parent = start > 0 && lines[start]?.startsWith('  ') ? ['-'] : []
    const piece = parser.parse([...parent, ...lines.slice(start, end)].join('\n'))
    const isInItem = piece.children.at(-1)?.type === 'list'
    const canEnd = !['code', 'html'].includes(innermost(piece).type) && (isInItem || !lines[end]?.startsWith(' '))
    if (end < lines.length && !canEnd) {
      size = 2 * (end - start)
      continue
    }
    visit(piece, ({ position }) => {
      if (position) for (const point of [position.start, position.end]) point.line += start - parent.length
    })
    for (const block of piece.children) blocks.push(block)
    start = end
    size = PIECE_LINES
  }
  return blocks
}

/** Long texts that were parsed lately, oldest first: taking in one edit reads the same few again and again. */
const parsedLately = new Map<string, RootContent[]>()

function remember(text: string, blocks: RootContent[]): void {
  parsedLately.delete(text)
  parsedLately.set(text, blocks)
  let characters = [...parsedLately.keys()].reduce((sum, { length }) => sum + length, 0)
  for (const oldest of parsedLately.keys()) {
    if (characters <= REMEMBERED_CHARACTERS) return
    characters -= oldest.length
    parsedLately.delete(oldest)
  }
}

/** `text` has LF line endings. The blocks may be shared with other callers, so they must not be changed. */
export function parseMarkdown(text: string): Source {
  const lines = text.split('\n')
  const blocks = parsedLately.get(text) ?? parseBlocks(lines)
  if (text.length >= LONG_TEXT) remember(text, blocks)
  return { lines, blocks }
}

export function indentOf(line: string): number {
  let column = 0
  for (const space of /^\s*/.exec(line)?.[0] ?? '') column += space === '\t' ? 4 - (column % 4) : 1
  return column
}

/** How deep a line is nested at most, judged before any parser has to descend into it. */
export function depthOf(line: string): number {
  const marks = /^(?:\s*(?:>|(?:[-+*]|\d{1,9}[.)])(?=\s|$))){1,60}/.exec(line)?.[0]
  if (marks === undefined || (/^[-*\s]*$/.test(line) && marks.length < 100)) return 0
  const indent = /^\s*/.exec(line)?.[0].replaceAll('\t', '  ').length ?? 0
  return Math.floor(indent / 2) + (marks.match(/[-+*>.)]/g)?.length ?? 0)
}

export function firstLine(node: Nodes): number {
  return node.position?.start.line ?? 1
}

export function lastLine(node: Nodes): number {
  return node.position?.end.line ?? 1
}

export function headingText(heading: Heading): string {
  return heading.children.map((child) => ('value' in child ? child.value : '')).join('')
}

/** The lines of text in these blocks. Code, comments and quotations hold none. */
export function linesOf(source: Source, blocks: Nodes[], opensItem = false): Line[] {
  return blocks.flatMap((block, index): Line[] => {
    const start = firstLine(block)
    if (block.type === 'heading') return [{ number: start, text: headingText(block), column: -1, kind: 'heading' }]
    if (block.type === 'list') return block.children.flatMap((item) => linesOf(source, item.children, true))
    if (block.type !== 'paragraph') return []
    return source.lines.slice(start - 1, lastLine(block)).map((raw, offset): Line => {
      const text = (offset === 0 ? raw.slice((block.position?.start.column ?? 1) - 1) : raw).trim()
      // A word processor's bullets, which Markdown does not know.
      const bullet = /^[•◦▪‣·–]\s+/.exec(text)?.[0] ?? ''
      const isItem = bullet !== '' || (opensItem && index === 0 && offset === 0)
      const kind = isItem ? 'item' : offset === 0 ? 'paragraph' : 'more'
      return { number: start + offset, text: text.slice(bullet.length), column: indentOf(raw) + Number(isItem), kind }
    })
  })
}
