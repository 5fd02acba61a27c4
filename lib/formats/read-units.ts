import { FILE_INTENTS, newUnit, unitLabel, type FileIntent, type Stage, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { unescaped } from './markdown/escape'
import type { Line } from './markdown/parse'
import { cellIn, readTables } from './markdown/table'
import { opensWithNone, readLabel, readPaths, unitsNamed, type UnitField } from './unit-fields'

export interface Remarks {
  problems: string[]
  warnings: string[]
  /** For a caller that must know which lines were read, and as what. */
  trace?: TracedLine[]
}

export interface TracedLine extends Line {
  /** Null for a stage's heading. */
  unit: Unit | null
  field: UnitField | 'name' | 'stage'
}

interface Block {
  unit: Unit
  /** As in U1a, or empty. */
  letter: string
  line: number
  column: number
  entries: Line[]
}

/** The units that a label such as U1a, or the U1 that was divided, stands for. */
type Parts = Map<string, string[]>

const CHECKBOX = /^(?:\[.?\]|\\\[.?\\\])\s+/
const UNIT =
  /^(\*\*|__)?U(?:nit\s*)?(\d{1,6})([a-z]?)(?:\*\*|__)?(?:\s*[.:)—–-](?:\*\*|__)?(?:\s+|$)|\s+(?=\*\*)|$)(.*)$/isu
const STAGE = /^[*_]*(?:phase|stage)\s*(\d+)/i

function labelledUnit(number: number, name: string, stage: Stage): Unit {
  return newUnit({ id: unitLabel({ number }), number, name, stage })
}

export function intentOf(field: UnitField | null | undefined): FileIntent | undefined {
  return FILE_INTENTS.find((intent) => intent === field)
}

/** Joins wrapped lines. A line that opens with a label starts anew, even with no bullet. */
function unwrap(lines: Line[]): Line[] {
  const entries: Line[] = []
  for (const line of lines) {
    const last = entries.at(-1)
    const label = line.kind === 'more' ? readLabel(line.text) : null
    const isLabelled = label !== null && (label.isBold || (label.field !== null && /[:：]/.test(line.text)))
    if (last && line.kind === 'more' && !isLabelled && !/^U\d+\. /i.test(line.text)) last.text += ` ${line.text}`
    else entries.push({ ...line, text: line.text.replace(CHECKBOX, '') })
  }
  return entries
}

function addValue(unit: Unit, field: UnitField | null, value: string, line: number, remarks: Remarks): void {
  const text = unescaped(value)
  const addFiles = (intent: FileIntent) => () => unit.files.push(...readPaths(value).map((path) => ({ path, intent })))
  const adders: Record<UnitField, () => void> = {
    goal: () => (unit.goal = `${unit.goal} ${text}`.trim()),
    criteria: () => unit.criteria.push({ id: `${unit.id}-${unit.criteria.length + 1}`, text }),
    scenarios: () => unit.scenarios.push(text),
    files: addFiles('modify'),
    create: addFiles('create'),
    modify: addFiles('modify'),
    delete: addFiles('delete'),
    test: addFiles('test'),
    dependencies() {
      if (opensWithNone(text)) return
      const numbered = /^[\d,\s]+$/.test(text) ? text.replace(/\d+/g, 'U$&') : text
      const named = [numbered.replace(/\([^()]*\)/g, ''), numbered].map(unitsNamed).find((some) => some.length > 0)
      if (named) unit.dependsOn.push(...named)
      else remarks.warnings.push(`Line ${line}: the dependency of ${unit.id} names no unit, so it is left out.`)
    },
  }
  if (field && (field === 'goal' || intentOf(field) || !isBlank(text))) adders[field]()
}

/** Units as a table: a row a unit, with a column for its criterion. */
function tabledUnits(lines: Line[], remarks: Remarks): Unit[] {
  const tables = readTables(lines).filter(({ columns }) =>
    columns.some((name) => readLabel(name)?.field === 'criteria'),
  )
  return tables
    .flatMap((table) => table.rows.map((row) => ({ table, ...row })))
    .map(({ table, number, cells }, index) => {
      const name = unescaped(cellIn(table, cells, /^(?:name|title|description)$/))
      const unit = labelledUnit(Number(/^\W*[a-z]*[- ]?(\d{1,6})\b/i.exec(cells[0] ?? '')?.[1] ?? index + 1), name, 1)
      for (const [column, heading] of table.columns.entries()) {
        addValue(unit, readLabel(heading)?.field ?? null, cells[column] ?? '', number, remarks)
      }
      return unit
    })
}

/** Puts a nested bullet with the one above it: it is a detail of that criterion or scenario, not another. */
function withDetails(items: Line[]): Line[] {
  const joined: Line[] = []
  for (const item of items) {
    const last = joined.at(-1)
    if (last && item.column > last.column) last.text += `${/[.:;]$/.test(last.text) ? '' : ';'} ${item.text}`
    else joined.push({ ...item })
  }
  return joined
}

/** U1a and U1b are units of their own. The first keeps the number if that is free, and the others take new ones. */
function numberParts(blocks: Block[], { warnings }: Remarks): Parts {
  const parts: Parts = new Map()
  const taken = new Set(blocks.flatMap(({ unit, letter }) => (letter ? [] : unit.number)))
  const wholes = new Set(taken)
  let highest = blocks.reduce((most, { unit }) => Math.max(most, unit.number), 0)
  for (const { unit, letter, line } of blocks.filter((block) => block.letter)) {
    const { id: whole, number } = unit
    unit.number = taken.has(number) ? ++highest : number
    unit.id = unitLabel(unit)
    taken.add(number)
    parts.set(whole + letter, [unit.id])
    if (!wholes.has(number)) parts.set(whole, [...(parts.get(whole) ?? []), unit.id])
    warnings.push(`Line ${line}: ${whole}${letter} is read as ${unit.id}, since a unit has a number of its own.`)
  }
  return parts
}

/** A list of dependencies, with each lettered or divided unit under the labels that it now has. */
function withParts(text: string, { id }: Unit, parts: Parts): string {
  return text.replace(/\bU(?:nit ?)?(\d{1,6}[a-z]?)\b/gi, (said, label: string) => {
    const meant = parts.get(`U${label.toLowerCase()}`)
    return meant?.slice(0, meant.includes(id) ? meant.indexOf(id) : undefined).join(', ') ?? said
  })
}

function readFields(unit: Unit, entries: Line[], remarks: Remarks, parts: Parts): void {
  const fields: { label: ReturnType<typeof readLabel>; head: Line; items: Line[] }[] = []
  for (const entry of entries) {
    const open = fields.at(-1)
    const label = readLabel(entry.text)
    const isBeside = entry.column === open?.head.column
    // A paragraph under a label of its own, such as "**Goal:**", is not indented.
    const isItsText = isBeside && !label?.field && !label?.isBold && open.label?.value === ''
    if (open?.label && (entry.column > open.head.column || isItsText)) open.items.push(entry)
    else fields.push({ label, head: entry, items: [] })
  }

  for (const { label, head, items } of fields) {
    if (!label?.field) continue
    const { field } = label
    for (const entry of [head, ...items]) remarks.trace?.push({ ...entry, unit, field })
    const spelled = (text: string): string => (field === 'dependencies' ? withParts(text, unit, parts) : text)
    const value = spelled(label.value)
    if (field === 'goal' || !/^(?:none|n\/a|[-—–])\.?$/i.test(value)) addValue(unit, field, value, head.number, remarks)
    let intent: FileIntent | undefined
    for (const { text, number } of field === 'criteria' || field === 'scenarios' ? withDetails(items) : items) {
      const inner = field === 'files' ? readLabel(text) : null
      const own = intentOf(inner?.field)
      intent = own ?? intent
      addValue(unit, intent ?? field, own && inner ? inner.value : spelled(text), number, remarks)
    }
  }
}

/** Goes by labels and indentation rather than by the list's tree, which tabs and mixed bullets rearrange. */
export function readUnits(lines: Line[], remarks: Remarks): Unit[] {
  const blocks: Block[] = []
  let open: Block | undefined
  let stage: Stage = 1
  let stray: number | undefined

  for (const entry of unwrap(lines)) {
    const { number, text, column, kind } = entry
    const [, bold, unitNumber, letter = '', rest = ''] = UNIT.exec(text) ?? []
    const stageNumber = STAGE.exec(text)?.[1]
    const field = readLabel(text)?.field
    if (open && (column > open.column || field)) open.entries.push(entry)
    else if (unitNumber !== undefined) {
      const name = bold ? rest.replace(/^(?:\*\*|__)|(?:\*\*|__)$/g, '') : rest.replace(/^(\*\*|__)(.*)\1$/s, '$2')
      open = {
        unit: labelledUnit(Number(unitNumber), unescaped(name), stage),
        letter: letter.toLowerCase(),
        line: number,
        column,
        entries: [],
      }
      blocks.push(open)
      remarks.trace?.push({ ...entry, unit: open.unit, field: 'name' })
    } else if (stageNumber !== undefined) {
      stage = Number(stageNumber) <= 1 ? 1 : Number(stageNumber) === 2 ? 2 : 3
      open = undefined
      remarks.trace?.push({ ...entry, unit: null, field: 'stage' })
    } else if (field === 'criteria') stray ??= number
    else if (kind === 'heading' || kind === 'item') open = undefined
    else open?.entries.push(entry)
  }

  if (stray !== undefined) {
    remarks.problems.push(`Line ${stray}: these criteria belong to no unit. Open each unit like “- U1. **Name**”.`)
  }
  const parts = numberParts(blocks, remarks)
  for (const { unit, entries } of blocks) readFields(unit, entries, remarks, parts)
  return blocks.length > 0 ? blocks.map(({ unit }) => unit) : tabledUnits(lines, remarks)
}
