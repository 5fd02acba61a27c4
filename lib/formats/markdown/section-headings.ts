import { firstLine, headingText, parseMarkdown } from './parse'

export interface SectionHeading {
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
