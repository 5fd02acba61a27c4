import { parseDocument } from 'yaml'
import { refuse } from '@/lib/engine/refusal'
import { MOST_DEPTH } from './parse'

export interface Frontmatter {
  /** Keys are in lower case without `-` and `_`. Every scalar is text. */
  fields: Map<string, unknown>
  /** The text with the frontmatter's lines emptied, so that line numbers still hold. */
  body: string
  isClosed: boolean
}

const FENCE = /^\s*---+\s*$/
const LINES_ABOVE = 10
export const TOO_DEEP = `The frontmatter is nested more than ${MOST_DEPTH} deep. Flatten it.`

/** YAML keys can nest within one line, until the parser's stack runs out. */
export function refusingOverflow<Read>(read: () => Read): Read {
  try {
    return read()
  } catch (error) {
    if (error instanceof RangeError) refuse('too_large', TOO_DEEP)
    throw error
  }
}

function openingLine(lines: string[]): number {
  return lines.slice(0, LINES_ABOVE).findIndex((line, index) => {
    if (!FENCE.test(line)) return false
    const next = lines.slice(index + 1, index + LINES_ABOVE).find((each) => !/^\s*(?:#|$)/.test(each))
    return /^\s*["']?[\w-]+["']?\s*:/.test(next ?? '')
  })
}

function parseFields(lines: string[], linesAbove: number): Map<string, unknown> {
  const yaml = lines.map((line) => line.replace(/^[\t \u00A0]+/, (indent) => ' '.repeat(indent.length))).join('\n')
  const document = refusingOverflow(() =>
    parseDocument(yaml, { schema: 'failsafe', prettyErrors: false, logLevel: 'error' }),
  )
  const [error] = document.errors
  if (error) {
    const index = yaml.slice(0, error.pos[0]).split('\n').length - 1
    const shown = (lines[index] ?? '').trim().slice(0, 120)
    refuse(
      'invalid',
      `Line ${linesAbove + index + 1}: the frontmatter is not valid YAML (${error.message}): ${shown}\nMend that line; a value with a colon needs quotes.`,
    )
  }
  let value: unknown
  try {
    value = document.toJS()
  } catch {
    refuse('invalid', 'The frontmatter has an alias that cannot be resolved. Put values that start with * in quotes.')
  }
  const entries = Object.entries(typeof value === 'object' && value !== null ? value : {})
  return new Map(entries.map(([key, field]) => [key.toLowerCase().replace(/[-_ ]/g, ''), field]))
}

/** Frontmatter may have a title above it, and may lack its closing line. Its fields lie between `start` and `end`. */
export function findFrontmatter(lines: string[]): { start: number; end: number; isClosed: boolean } | null {
  const start = openingLine(lines)
  if (start === -1) return null
  const after = (test: (line: string) => boolean): number => {
    const index = lines.findIndex((line, at) => at > start && test(line))
    return index === -1 ? lines.length : index
  }
  const closing = after((line) => FENCE.test(line) || line.trimEnd() === '...')
  const isClosed = closing < after((line) => line.startsWith('## '))
  return { start, end: isClosed ? closing : after((line) => /^#+ /.test(line)), isClosed }
}

/** Null when there is none. */
export function readFrontmatter(text: string): Frontmatter | null {
  const lines = text.split('\n')
  const found = findFrontmatter(lines)
  if (!found) return null
  const { start, end, isClosed } = found
  const last = isClosed ? end : end - 1
  return {
    fields: parseFields(lines.slice(start + 1, end), start + 1),
    body: lines.map((line, index) => (index >= start && index <= last ? '' : line)).join('\n'),
    isClosed,
  }
}
