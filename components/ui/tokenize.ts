import type { RootContent } from 'hast'
import { common, createLowlight } from 'lowlight'
import { cutOpener } from './cut-opener'

const lowlight = createLowlight(common)
const MOST_CHARACTERS_COLOURED = 300_000

export interface Token {
  text: string
  className: string
  marked: boolean
}

/**
 * Splits lines into runs of one colour. Lines are coloured together, since strings and comments span them. Lines that
 * are `cut` from further down a file may begin inside one.
 */
export function tokenize(path: string, lines: string[], cut = false): Token[][] {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? ''
  const opener = cut ? cutOpener(language, lines.join('\n')) : null
  const source = [...(opener === null ? [] : [opener]), ...lines].join('\n')
  const nodes: RootContent[] =
    lowlight.registered(language) && source.length <= MOST_CHARACTERS_COLOURED
      ? lowlight.highlight(language, source).children
      : [{ type: 'text', value: source }]
  const rows: Token[][] = [[]]
  function walk(node: RootContent, className: string): void {
    if (node.type === 'element') {
      for (const child of node.children) walk(child, [node.properties.className].flat().join(' '))
    } else if (node.type === 'text') {
      node.value.split('\n').forEach((text, index) => {
        if (index > 0) rows.push([])
        if (text) rows.at(-1)?.push({ text, className, marked: false })
      })
    }
  }
  for (const node of nodes) walk(node, '')
  return opener === null ? rows : rows.slice(1)
}

/** Cuts a line's tokens at the edges of the ranges, and marks the pieces inside one. */
export function markRanges(tokens: Token[], ranges: { from: number; to: number }[]): Token[] {
  let offset = 0
  return tokens.flatMap((token) => {
    const start = offset
    offset += token.text.length
    const inside = ranges.flatMap(({ from, to }) => [from, to]).filter((edge) => edge > start && edge < offset)
    const edges = [...new Set([start, ...inside])].sort((a, b) => a - b)
    return edges.map((edge, index) => ({
      className: token.className,
      text: token.text.slice(edge - start, (edges[index + 1] ?? offset) - start),
      marked: ranges.some(({ from, to }) => edge >= from && edge < to),
    }))
  })
}
