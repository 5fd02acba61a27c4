import { STAGE_LABELS, STAGE_NAMES, unitFields, type Unit, type UnitFile } from '@/lib/engine/artifacts/design'
import { resolveReferences } from '@/lib/formats/markdown/escape'
import type { Line } from '@/lib/formats/markdown/parse'
import { intentOf, readUnits, type TracedLine } from '@/lib/formats/read-units'
import { opensWithNone, readLabel, readPaths } from '@/lib/formats/unit-fields'

export interface LineProblem {
  /** From 1. */
  line: number
  message: string
}

/** A unit as it was typed, with the line of each part. Its id is its label. */
export interface TypedUnit {
  unit: Unit
  line: number
  /** The first line of each field that it has. */
  lines: Partial<Record<TracedLine['field'], number>>
  /** In the order of `unit.files`. `isBare`: the text does not say what is done to it. */
  files: (UnitFile & { line: number; isBare: boolean })[]
  criteria: Line[]
}

const NO_FILES = /^\W*(?:none|n\/a)\W*$/i
const STAGE_HEADING = new RegExp(`^(?:phase|stage) \\d(?:: (?:${Object.values(STAGE_NAMES).join('|')}))?$`, 'i')
const DEPENDENCY_WORDS = /\bU?(?:nits? ?)?\d+[a-z]?\b|\b(?:and|to|through|units?|none|nothing|n\/a|no dependencies)\b/gi

function hasWords(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text)
}

function valueOf({ text }: Line): string {
  const label = readLabel(text)
  return label?.field ? label.value : text
}

function asStage(line: Line): Line {
  const named = Object.entries(STAGE_LABELS).find(([, name]) => name.toLowerCase() === line.text.trim().toLowerCase())
  return line.kind === 'heading' && named ? { ...line, text: `Stage ${named[0]}` } : line
}

function isFileLine({ field }: TracedLine): boolean {
  return field === 'files' || intentOf(field === 'name' || field === 'stage' ? null : field) !== undefined
}

function filesOf(unit: Unit, traced: TracedLine[]): TypedUnit['files'] {
  const places = traced.filter(isFileLine).flatMap((line, index, all) => {
    const parent = all.slice(0, index).findLast(({ column }) => column < line.column)
    const isBare =
      line.field === 'files' && ![line, parent].some((each) => intentOf(readLabel(each?.text ?? '')?.field))
    return readPaths(valueOf(line)).map(() => ({ line: line.number, isBare }))
  })
  return unit.files.map((file, index) => ({ ...file, line: 1, isBare: false, ...places[index] }))
}

/** The reader is lenient, and passes over remarks. Here they would be lost, so each is a problem. */
function droppedWords(line: TracedLine): string | null {
  const value = valueOf(line)
  if (line.field === 'dependencies' && hasWords(value.replace(DEPENDENCY_WORDS, '')))
    return 'List only units here, such as “U1, U2”, or write “None”. Other words would be lost.'
  if (line.field === 'stage' && !STAGE_HEADING.test(line.text))
    return `Such a heading can only name a kind of work: ${Object.values(STAGE_LABELS).join(', ')}.`
  if (isFileLine(line) && value.split('`').length % 2 === 0) return 'A backtick on this line is not closed.'
  if (!isFileLine(line) || NO_FILES.test(value)) return null
  const paths = opensWithNone(value) ? [] : readPaths(value)
  const rest = paths.reduce((text, path) => text.replace(path, ' '), resolveReferences(value))
  return hasWords(rest.replace(/\band\b/g, ''))
    ? 'List only paths here, each in `backticks`. Other words would be lost, so move them to the goal or a criterion.'
    : null
}

function limitProblems({ unit, line, lines, files, criteria }: TypedUnit): LineProblem[] {
  return Object.entries(unitFields).flatMap(([field, schema]) => {
    const [issue] = schema.safeParse(Reflect.get(unit, field)).error?.issues ?? []
    if (!issue) return []
    const row = Number(issue.path[0])
    const rowLine = field === 'files' ? files[row]?.line : field === 'criteria' ? criteria[row]?.number : undefined
    return { line: rowLine ?? lines[field as TracedLine['field']] ?? line, message: issue.message }
  })
}

/** The units of these lines, the numbers of the lines that went into them, and what is wrong with those. */
export function readUnitLines(lines: Line[]): { units: TypedUnit[]; read: Set<number>; problems: LineProblem[] } {
  const trace: TracedLine[] = []
  readUnits(lines.map(asStage), { problems: [], warnings: [], trace })
  const read = new Set(trace.map(({ number }) => number))
  // The reader joins a wrapped line to the one above, unless it opens with a label.
  for (const { number, kind, text } of lines)
    if (kind === 'more' && read.has(number - 1) && !readLabel(text)?.isBold) read.add(number)

  const units = trace.flatMap(({ unit, field, number }): TypedUnit[] => {
    if (field !== 'name' || !unit) return []
    const own = trace.filter((each) => each.unit === unit)
    const firsts = own.toReversed().map((each) => [isFileLine(each) ? 'files' : each.field, each.number] as const)
    const criteria = own.filter((each) => each.field === 'criteria' && !opensWithNone(valueOf(each)))
    return [{ unit, line: number, lines: Object.fromEntries(firsts), files: filesOf(unit, own), criteria }]
  })
  const dropped = trace.flatMap((line) => {
    const message = droppedWords(line)
    return message === null ? [] : { line: line.number, message }
  })
  return { units, read, problems: [...dropped, ...units.flatMap(limitProblems)] }
}
