import { findFrontmatter } from '@/lib/formats/markdown/frontmatter'
import { depthOf, firstLine, headingText, MOST_DEPTH, parseMarkdown } from '@/lib/formats/markdown/parse'
import { folded } from '@/lib/formats/read-artifacts/artifact-file'

interface SectionHeading {
  name: string
  /** Its line, from 0. */
  at: number
}

/** A line that could be or make a section's heading, or could open or close a fence or HTML that hides one. */
const MAY_MATTER = /^[\s>*+\-\d.)]*(?:```|~~~|<)|^\s*(?:##(?:\s|$)|-+\s*$)|-->|<\/|\?>|\]\]>/

/** The numbers of the lines that the parser has to see. Of a section of plain text and lists, a blank line is enough. */
function linesThatMatter(lines: string[]): number[] {
  const sections: { heading: number[]; body: number[] }[] = [{ heading: [], body: [] }]
  for (const [at, line] of lines.entries()) {
    if (line.startsWith('## ')) sections.push({ heading: [at], body: [] })
    else sections.at(-1)?.body.push(at)
  }
  return sections.flatMap(({ heading, body }) => {
    const isPlain = !body.some((at) => MAY_MATTER.test(lines[at] ?? ''))
    return heading.concat(isPlain ? body.filter((at) => /^[ \t]*$/.test(lines[at] ?? '')).slice(0, 1) : body)
  })
}

/** The `##` headings of a text. Parsing all of a plan with 200 units takes a second, and this a few milliseconds. */
export function sectionHeadings(lines: string[]): SectionHeading[] {
  const kept = linesThatMatter(lines)
  return parseMarkdown(kept.map((at) => lines[at]).join('\n')).blocks.flatMap((block) =>
    block.type === 'heading' && block.depth === 2
      ? { name: headingText(block), at: kept[firstLine(block) - 1] ?? 0 }
      : [],
  )
}

/**
 * A file as the pieces that are merged one by one, in order: `above` the frontmatter, `key:<name>` for each of its
 * keys, the `opening` and `section:<name>` for each `##` section. A file that is not Markdown is all opening.
 */
export type Parts = Map<string, string>

export function withLineFeeds(text: string): string {
  return text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n')
}

/** A text with the line endings and byte order mark of another. */
export function inStyleOf(model: string, text: string): string {
  const mark = model.startsWith('\uFEFF') ? '\uFEFF' : ''
  return mark + withLineFeeds(text).replaceAll('\n', model.includes('\r\n') ? '\r\n' : '\n')
}

function add(parts: Parts, name: string, lines: string[]): void {
  const isFilled = (line: string): boolean => line.trim() !== ''
  const text = lines.slice(lines.findIndex(isFilled), lines.findLastIndex(isFilled) + 1).join('\n')
  let unique = name
  for (let count = 2; parts.has(unique); count++) unique = `${name}#${count}`
  if (text !== '') parts.set(unique, text)
}

function addKeys(parts: Parts, lines: string[]): void {
  const keys = lines.flatMap((line, at) => {
    const name = /^["']?([^\s"'#:-][^"':]*)["']?\s*:/.exec(line)?.[1]
    return name === undefined ? [] : { name: folded(name), at }
  })
  add(parts, 'key:', lines.slice(0, keys[0]?.at))
  for (const [index, { name, at }] of keys.entries()) add(parts, `key:${name}`, lines.slice(at, keys[index + 1]?.at))
}

function addSections(parts: Parts, lines: string[]): void {
  const shallow = lines.map((line) => (depthOf(line) > MOST_DEPTH ? '' : line))
  const headings = sectionHeadings(shallow)
  add(parts, 'opening', lines.slice(0, headings[0]?.at))
  for (const [index, { name, at }] of headings.entries()) {
    // A task index's heading goes on with the plan's title, which may change.
    add(parts, `section:${folded(name.replace(/ — .*/s, ''))}`, lines.slice(at, headings[index + 1]?.at))
  }
}

export function splitParts(path: string, text: string): Parts {
  const lines = withLineFeeds(text).split('\n')
  const parts: Parts = new Map()
  const frontmatter = path.endsWith('.md') ? findFrontmatter(lines) : null
  if (frontmatter) {
    add(parts, 'above', lines.slice(0, frontmatter.start))
    addKeys(parts, lines.slice(frontmatter.start + 1, frontmatter.end))
  }
  const body = frontmatter ? lines.slice(frontmatter.end + Number(frontmatter.isClosed)) : lines
  if (path.endsWith('.md')) addSections(parts, body)
  else add(parts, 'opening', body)
  return parts
}

export function joinParts(parts: Parts): string {
  const named = (start: string): string[] => [...parts].flatMap(([name, text]) => (name.startsWith(start) ? text : []))
  const keys = named('key:')
  const frontmatter = keys.length === 0 ? [] : [['---', ...keys, '---'].join('\n')]
  return `${[...named('above'), ...frontmatter, ...named('opening'), ...named('section:')].join('\n\n')}\n`
}

/** Sets a part; an empty text removes it. A new one goes after the part that it follows in `model`. */
export function withPart(parts: Parts, name: string, text: string, model: Parts): Parts {
  const entries = [...parts]
  if (text === '') return new Map(entries.filter(([other]) => other !== name))
  if (parts.has(name)) return new Map(parts).set(name, text)
  const order = [...model.keys()]
  const before = order.slice(0, order.indexOf(name)).findLast((other) => parts.has(other))
  return new Map(entries.toSpliced(entries.findIndex(([other]) => other === before) + 1, 0, [name, text]))
}

export function namesIn(...files: Parts[]): string[] {
  return [...new Set(files.flatMap((parts) => [...parts.keys()]))]
}

function unformatted(text: string): string {
  return text
    .replace(/^(\s*)[*+] /gm, '$1- ')
    .replace(/-{3,}/g, '---')
    .replace(/^([\w-]+:\s*)(["'])(.*)\2$/, '$1$3')
    .replace(/\s+/g, ' ')
}

/** Whether they differ at most in what a formatter changes: spaces, bullet marks, table rules and a key's quotes. */
export function isSameText(one: string, other: string): boolean {
  return one === other || unformatted(one) === unformatted(other)
}

/** Whether every word of a text is in another too, however each is laid out. */
export function saysNoMore(text: string, other: string): boolean {
  const wordsOf = (each: string): string[] => each.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  const known = new Set(wordsOf(other))
  return wordsOf(text).every((word) => known.has(word))
}
