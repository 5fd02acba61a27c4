import { designFields, type Alternative } from '@/lib/engine/artifacts/design'
import { LIMITS } from '@/lib/engine/limits'
import { TOO_MANY_UNITS } from '@/lib/engine/plan/unit-commands'
import { Refused } from '@/lib/engine/refusal'
import { readTables } from '@/lib/formats/markdown/table'
import { checkLimitsEarly } from '@/lib/formats/plan-limits'
import { readAlternatives } from '@/lib/formats/plan-sections'
import { sectionsOf, type Section } from '@/lib/formats/read-plan'
import { readUnitLines, type LineProblem, type TypedUnit } from './read-unit-lines'
import { HEADINGS, SECTION_IDS, type SectionId } from './write-design-text'

export const PROSE_IDS = ['design.approach', 'design.technicalDesign', 'design.rolloutNotes'] as const

/** What a text says, before it is known which of the plan's units it speaks of. */
export interface TypedDesign {
  prose: Partial<Record<SectionId, string>>
  units: TypedUnit[]
  alternatives: Omit<Alternative, 'id'>[]
  /** The line of each section's heading. */
  headings: Partial<Record<SectionId, number>>
  /** While there are any, saving the text would lose some of it. */
  problems: LineProblem[]
}

/** Also the headings of a published file. */
const NAMES: Record<SectionId, RegExp> = {
  'design.approach': /^approach$/,
  'design.units': /^(?:implementation )?units(?: \(phased\))?$/,
  'design.technicalDesign': /^high.level (?:technical )?design$/,
  'design.alternatives': /^alternative(?:s| approaches)(?: considered)?$/,
  'design.rolloutNotes': /^(?:operational \/ )?rollout notes$/,
}
const EMPTY = /^\s*(?:[-+*]|\d+[.)])?\s*$/
const UNREAD_UNIT =
  'This line belongs to no part of a unit. Start a unit like “- U1. **Name**”, and indent its Goal, Dependencies, Files, Acceptance Criteria and Test Scenarios under it.'
const UNREAD_ALTERNATIVE = 'Write each alternative as a row of the table: “| Its name | Its trade-off |”.'
const UNKNOWN_SECTION = `A Design has no such section. Use “###” for a heading inside one of: ${Object.values(HEADINGS).join(', ')}.`

/** One problem for each run of lines in this range that hold text and were not read. */
function unread(lines: string[], [from, to]: [number, number], read: Set<number>, message: string): LineProblem[] {
  const isUnread = (line: number): boolean => line >= from && !read.has(line) && !EMPTY.test(lines[line - 1] ?? '')
  const numbers = Array.from({ length: Math.max(0, to - from) }, (_, offset) => from + offset)
  return numbers.filter((line) => isUnread(line) && !isUnread(line - 1)).map((line) => ({ line, message }))
}

function readSection(design: TypedDesign, id: SectionId, section: Section, lines: string[], end: number): void {
  const range: [number, number] = [section.line + 1, end]
  const limit = (field: keyof typeof designFields, value: unknown): void => {
    const [issue] = designFields[field].safeParse(value).error?.issues ?? []
    if (issue) design.problems.push({ line: section.line, message: issue.message })
  }
  if (id === 'design.units') {
    const { units, read, problems } = readUnitLines(section.lines())
    design.units = units
    design.problems.push(...problems, ...unread(lines, range, read, UNREAD_UNIT))
    const surplus = units[LIMITS.units]
    if (surplus) design.problems.push({ line: surplus.line, message: TOO_MANY_UNITS })
  } else if (id === 'design.alternatives') {
    const tables = readTables(section.lines()).filter(({ columns }) =>
      /^alternatives?\ntrade-?offs?$/.test(columns.join('\n')),
    )
    const read = tables.flatMap(({ rows, lastLine }) => [
      lastLine - rows.length - 1,
      lastLine - rows.length,
      ...rows.flatMap(({ number, cells }) => (cells.length <= 2 ? number : [])),
    ])
    design.alternatives = readAlternatives(section.lines())
    design.problems.push(...unread(lines, range, new Set(read), UNREAD_ALTERNATIVE))
    limit(
      'alternatives',
      design.alternatives.map((row) => ({ ...row, id: 'any' })),
    )
  } else {
    design.prose[id] = section.prose()
    limit(id.slice('design.'.length) as keyof typeof designFields, design.prose[id])
  }
}

/** Without its heading, a section's text would pass for the end of the one above, and the section for emptied. */
function missingHeadings({ headings }: TypedDesign, lines: string[]): LineProblem[] {
  const missing = SECTION_IDS.filter((id) => headings[id] === undefined)
  const fences = lines.flatMap((text, index) => (/^\s*(?:```|~~~)/.test(text) ? index + 1 : []))
  const above = (id: SectionId): number =>
    Math.max(1, ...SECTION_IDS.slice(0, SECTION_IDS.indexOf(id)).map((each) => headings[each] ?? 1))
  if (missing[0] && fences.length % 2 === 1) {
    const line = fences.find((each) => each > above(missing[0] ?? 'design.approach')) ?? 1
    return [{ line, message: 'A code block that starts here or below is never closed. End it with “```”.' }]
  }
  return missing.map((id) => ({
    line: above(id),
    message: `The heading “## ${HEADINGS[id]}” is missing. Put it back, even if nothing stands under it.`,
  }))
}

/** To Markdown, a bullet that is yet to be filled in underlines the line above and makes it a heading. */
function withoutEmptyRows(lines: string[]): string[] {
  let isInUnits = false
  return lines.map((line) => {
    if (line.startsWith('## ')) isInUnits = NAMES['design.units'].test(line.slice(3).trim().toLowerCase())
    return isInUnits && EMPTY.test(line) ? '' : line
  })
}

/** Reads all that it can, and names each line that it cannot. It never throws. */
export function parseDesignText(text: string): TypedDesign {
  const design: TypedDesign = { prose: {}, units: [], alternatives: [], headings: {}, problems: [] }
  const body = text.replace(/\r\n?/g, '\n').replaceAll('\u00A0', ' ')
  try {
    checkLimitsEarly(body)
  } catch (error) {
    if (!(error instanceof Refused)) throw error
    return {
      ...design,
      problems: [{ line: Number(/^Line (\d+)/.exec(error.message)?.[1] ?? 1), message: error.message }],
    }
  }
  const lines = body.split('\n')
  const sections = sectionsOf(withoutEmptyRows(lines).join('\n'), 2)
  const above = 'This stands above the first heading, where it belongs to no section. Move it under one.'
  design.problems.push(...unread(lines, [1, sections[0]?.line ?? 1], new Set(), above))
  for (const [index, section] of sections.entries()) {
    const id = SECTION_IDS.find((each) => NAMES[each].test(section.name))
    if (id === undefined) design.problems.push({ line: section.line, message: UNKNOWN_SECTION })
    else if (design.headings[id] !== undefined)
      design.problems.push({
        line: section.line,
        message: `There is already a “${HEADINGS[id]}” section. Join the two.`,
      })
    else {
      design.headings[id] = section.line
      const end = sections[index + 1]?.line ?? lines.length + 1
      readSection(design, id, section, lines, section.end ?? end)
      // A heading of the first level ends a section and opens none.
      if (section.end !== null && section.end < end)
        design.problems.push({ line: section.end, message: UNKNOWN_SECTION })
    }
  }
  design.problems.push(...missingHeadings(design, lines))
  design.problems.sort((a, b) => a.line - b.line)
  return design
}
