import type { RootContent } from 'mdast'
import { isBlank } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { readFrontmatter } from './markdown/frontmatter'
import { firstLine, headingText, lastLine, linesOf, parseMarkdown, type Line } from './markdown/parse'
import { readProse } from './markdown/prose'
import { unwrapPlan } from './markdown/unwrap'
import type { PlanDocument } from './plan-document'
import { checkLimitsEarly, checkUnitCount } from './plan-limits'
import { readAlternatives, readGaps, readLearnings, readRisks, readTaskRecords } from './plan-sections'
import { readPlanFields } from './read-plan-fields'
import { readUnits, type Remarks } from './read-units'

const UNITS_HEADING = /^(?:implementation )?units\b/

export interface Section {
  name: string
  /** The line of its heading. */
  line: number
  /** The line of the heading that ends it, if one does. */
  end: number | null
  lines: () => Line[]
  prose: () => string
}

/** Sections are the headings at `level`, or else at that of the one for the units, which is the second in a tidy file. */
export function sectionsOf(body: string, level?: number): Section[] {
  const source = parseMarkdown(body)
  const nameOf = (block: RootContent): string =>
    block.type === 'heading'
      ? headingText(block)
          .toLowerCase()
          .replace(/^[^a-z]+/, '')
          .replace(/\s+/g, ' ')
      : ''
  const headings = source.blocks.flatMap((block, index) => (block.type === 'heading' ? { block, index } : []))
  const depths = headings.filter(({ block }) => UNITS_HEADING.test(nameOf(block))).map(({ block }) => block.depth)
  const depth = level ?? (depths.includes(2) ? 2 : (depths.at(-1) ?? 2))
  const bounds = headings.filter(({ block }) => block.depth <= depth)
  return bounds.flatMap(({ block, index }, at) => {
    const next = bounds[at + 1]
    if (block.depth !== depth) return []
    return {
      name: nameOf(block),
      line: firstLine(block),
      end: next ? firstLine(next.block) : null,
      lines: () => linesOf(source, source.blocks.slice(index + 1, next?.index)),
      prose: () => readProse(source.lines.slice(lastLine(block), next && firstLine(next.block) - 1)),
    }
  })
}

/** Reads a plan's file leniently. Throws `Refused` only when nothing can be read; all else is in the remarks. */
export function readPlan(text: string): Remarks & { plan: PlanDocument } {
  if (isBlank(text)) refuse('invalid', 'The plan is empty. Take it to the Plan step, and download it again.')
  const clean = unwrapPlan(text.replace(/^\uFEFF+/, '').replace(/\r+\n|\r/g, '\n'))
  const frontmatter = readFrontmatter(clean)
  // Pasting from a browser leaves no-break spaces behind.
  const body = (frontmatter?.body ?? clean).replaceAll('\u00A0', ' ')
  checkLimitsEarly(body)

  const remarks: Remarks = { problems: [], warnings: [] }
  if (frontmatter?.isClosed === false) remarks.warnings.push('The frontmatter has no closing “---” line.')
  const fields = readPlanFields(frontmatter?.fields ?? new Map<string, unknown>(), remarks)
  const sections = sectionsOf(body)
  const named = (pattern: RegExp): Section[] => sections.filter(({ name }) => pattern.test(name))
  const lines = (pattern: RegExp): Line[] => named(pattern).flatMap((section) => section.lines())
  const prose = (pattern: RegExp): string => named(pattern)[0]?.prose() ?? ''

  const units = readUnits(lines(UNITS_HEADING), remarks)
  checkUnitCount(units)
  const repeated = units.filter((unit, index) => units.findIndex(({ id }) => id === unit.id) !== index)
  for (const id of new Set(repeated.map((unit) => unit.id))) {
    remarks.problems.push(`More than one unit is labelled ${id}. Give each its own number.`)
  }
  const plan: PlanDocument = {
    ...fields,
    overview: prose(/^overview/),
    approach: prose(/^approach$/),
    technicalDesign: prose(/^high.level (?:technical )?design/),
    units,
    alternatives: readAlternatives(lines(/^alternative/)),
    risks: readRisks(lines(/^risk/)),
    rolloutNotes: prose(/^(?:operational|rollout)/),
    learnings: readLearnings(lines(/^related learnings/)),
    learningGaps: readGaps(lines(/^learning gaps/)),
    tasks: readTaskRecords(lines(/^tasks$/)),
  }
  return { plan, ...remarks }
}
