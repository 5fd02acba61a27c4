import { FILE_INTENTS, unitLabel, type FileIntent, type Stage, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { unescaped } from './markdown/escape'
import type { Line } from './markdown/parse'
import { cellIn, readTables } from './markdown/table'
import { opensWithNone, readLabel, readPaths, unitsNamed, type UnitField } from './unit-fields'

export interface Remarks {
  problems: string[]
  warnings: string[]
}

const CHECKBOX = /^\[.?\]\s+/
const UNIT =
  /^(\*\*|__)?U(?:nit\s*)?(\d{1,6})([a-z]?)(?:\*\*|__)?(?:\s*[.:)—–-](?:\*\*|__)?(?:\s+|$)|\s+(?=\*\*)|$)(.*)$/isu
const STAGE = /^[*_]*(?:phase|stage)\s*(\d+)/i

function newUnit(number: number, name: string, stage: Stage): Unit {
  const id = unitLabel({ number })
  return { id, number, name, goal: '', stage, dependsOn: [], files: [], criteria: [], scenarios: [] }
}

function intentOf(field: UnitField | null | undefined): FileIntent | undefined {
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
  const intent = intentOf(field)
  if (intent) unit.files.push(...readPaths(value).map((path) => ({ path, intent })))
  else if (isBlank(text) && field !== 'goal') return
  else if (field === 'goal') unit.goal = `${unit.goal} ${text}`.trim()
  else if (field === 'criteria') unit.criteria.push({ id: `${unit.id}-${unit.criteria.length + 1}`, text })
  else if (field === 'scenarios') unit.scenarios.push(text)
  else if (field === 'files') addValue(unit, 'modify', value, line, remarks)
  else if (field === 'dependencies' && !opensWithNone(text)) {
    const numbered = /^[\d,\s]+$/.test(text) ? text.replace(/\d+/g, 'U$&') : text
    const named = [numbered.replace(/\([^()]*\)/g, ''), numbered].map(unitsNamed).find((some) => some.length > 0)
    if (named) unit.dependsOn.push(...named)
    else remarks.warnings.push(`Line ${line}: the dependency of ${unit.id} names no unit, so it is left out.`)
  }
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
      const unit = newUnit(Number(/^\W*[a-z]*[- ]?(\d{1,6})\b/i.exec(cells[0] ?? '')?.[1] ?? index + 1), name, 1)
      for (const [column, heading] of table.columns.entries()) {
        addValue(unit, readLabel(heading)?.field ?? null, cells[column] ?? '', number, remarks)
      }
      return unit
    })
}

/** Goes by labels and indentation rather than by the list's tree, which tabs and mixed bullets rearrange. */
export function readUnits(lines: Line[], remarks: Remarks): Unit[] {
  const units: Unit[] = []
  let stage: Stage = 1
  let unitColumn = Infinity
  let open: { field: UnitField | null; column: number; intent?: FileIntent } | null = null

  for (const { number, text, column, kind } of unwrap(lines)) {
    const unit = units.at(-1)
    const label = readLabel(text)
    const isInField = open !== null && column > open.column && (open.column > unitColumn || !UNIT.test(text))
    if (unit && open && isInField) {
      const intent = open.field === 'files' ? intentOf(label?.field) : undefined
      open.intent = intent ?? open.intent
      addValue(unit, open.intent ?? open.field, intent ? (label?.value ?? '') : text, number, remarks)
      continue
    }

    const [, bold, unitNumber, letter, rest = ''] = UNIT.exec(text) ?? []
    const stageNumber = kind === 'heading' || column <= unitColumn ? STAGE.exec(text)?.[1] : undefined
    if (unitNumber !== undefined) {
      const name = bold ? rest.replace(/^(?:\*\*|__)|(?:\*\*|__)$/g, '') : rest.replace(/^(\*\*|__)(.*)\1$/s, '$2')
      const found = newUnit(Number(unitNumber), unescaped(name), stage)
      if (letter) remarks.problems.push(`Line ${number}: ${found.id}${letter} is no unit’s label. Number it, as in U7.`)
      units.push(found)
      unitColumn = column
      open = null
    } else if (stageNumber !== undefined) {
      stage = Number(stageNumber) <= 1 ? 1 : Number(stageNumber) === 2 ? 2 : 3
      open = null
    } else if (label?.field && !unit) {
      remarks.problems.push(
        `Line ${number}: this belongs to no unit. Open each unit with a line like “- U1. **Name**”.`,
      )
      break
    } else if (
      unit &&
      label &&
      (column >= unitColumn || label.field) &&
      (label.field || label.isBold || column !== open?.column)
    ) {
      open = { field: label.field, column }
      const isEmpty = label.field !== 'goal' && opensWithNone(label.value) && label.value.length < 8
      if (!isEmpty) addValue(unit, label.field, label.value, number, remarks)
    } else if (unit && open && kind === 'item' && column === open.column && column > unitColumn) {
      addValue(unit, open.field, text, number, remarks)
    } else {
      if (unit && kind === 'item' && column <= unitColumn) {
        remarks.warnings.push(`Line ${number}: this is not read as a unit, which opens like “- U1. **Name**”.`)
      }
      open = null
    }
  }
  return units.length > 0 ? units : tabledUnits(lines, remarks)
}
