import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import type { Learning, LearningGap } from '@/lib/engine/artifacts/scope'
import { capitalised } from '@/lib/text/wording'
import { PRIORITIES } from '@/lib/engine/tasks/task'
import { escapedCode, inline, resolveReferences, unescaped } from './markdown/escape'
import type { Line } from './markdown/parse'
import { cellIn, readTables, writeTable } from './markdown/table'
import type { PlanDocument, TaskRecord } from './plan-document'
import { unitsNamed } from './unit-fields'

// The sections that are tables, each written and read in one place.

const MITIGATED_BY = / ?\(Units: (none|U\d+(?:, U\d+)*)\)$/i
const PINNED = ' (set by hand)'
const RETIRED = ' (retired)'

function table(columns: string[], rows: string[][]): string {
  return rows.length === 0 ? '' : writeTable(columns, rows)
}

/** Each row of the tables that have a column like `needed`, as a way to ask for its cells. */
function rowsOf(lines: Line[], needed: RegExp): ((column: RegExp) => string)[] {
  return readTables(lines)
    .filter(({ columns }) => columns.some((name) => needed.test(name)))
    .flatMap((found) =>
      found.rows.map(
        ({ cells }) =>
          (column: RegExp) =>
            cellIn(found, cells, column),
      ),
    )
}

function fromCode(source: string): string {
  return resolveReferences(source.replace(/^`(.*)`$/s, '$1'))
}

export function levelName(level: string): string {
  return capitalised(level.toLowerCase())
}

export function writeRisks(risks: PlanDocument['risks']): string {
  const rows = risks.map(({ risk, impact, mitigation, unitIds }) => {
    const isPlain =
      unitIds.length === 0 && !MITIGATED_BY.test(mitigation) && unitsNamed(inline(`${risk} ${mitigation}`)).length === 0
    const units = isPlain ? '' : ` (Units: ${unitIds.join(', ') || 'none'})`
    return [inline(risk), levelName(impact), (inline(mitigation) + units).trim()]
  })
  return writeTable(['Risk', 'Impact', 'Mitigation'], rows)
}

export function readRisks(lines: Line[]): PlanDocument['risks'] {
  return rowsOf(lines, /^risk/).map((at) => {
    const [risk, mitigation] = [at(/^risk/), at(/^mitigation/)]
    const level = at(/^(?:impact|level|severity)/).toUpperCase()
    return {
      risk: unescaped(risk),
      impact: RISK_LEVELS.findLast((each) => new RegExp(`\\b${each}\\b`).test(level)) ?? 'MEDIUM',
      mitigation: unescaped(mitigation.replace(MITIGATED_BY, '')),
      unitIds: unitsNamed(MITIGATED_BY.exec(mitigation)?.[1] ?? `${risk} ${mitigation} ${at(/^units?$/)}`),
    }
  })
}

export function writeAlternatives(alternatives: PlanDocument['alternatives']): string {
  return table(
    ['Alternative', 'Trade-off'],
    alternatives.map(({ name, tradeOff }) => [name, tradeOff].map(inline)),
  )
}

export function readAlternatives(lines: Line[]): PlanDocument['alternatives'] {
  return rowsOf(lines, /^alternative/).map((at) => ({
    name: unescaped(at(/^alternative/)),
    tradeOff: unescaped(at(/^trade/)),
  }))
}

export function writeLearnings(learnings: Learning[]): string {
  return table(
    ['Learning', 'Summary', 'Domain', 'Relevance', 'File'],
    learnings.map(({ title, summary, domain, relevance, path }) => [
      ...[title, summary, domain].map(inline),
      relevance,
      path && escapedCode(path),
    ]),
  )
}

export function readLearnings(lines: Line[]): Learning[] {
  return rowsOf(lines, /^learning/).map((at) => ({
    path: fromCode(at(/^file/)),
    title: unescaped(at(/^learning/)),
    summary: unescaped(at(/^summary/)),
    domain: unescaped(at(/^domain/)),
    relevance: /high/i.test(at(/^relevance/)) ? 'HIGH' : 'MEDIUM',
  }))
}

export function writeGaps(gaps: LearningGap[]): string {
  return table(
    ['Domain', 'Follow-up'],
    gaps.map(({ domain, followUp }) => [domain, followUp].map(inline)),
  )
}

export function readGaps(lines: Line[]): LearningGap[] {
  return rowsOf(lines, /^follow/).map((at) => ({
    domain: unescaped(at(/^domain/)),
    followUp: unescaped(at(/^follow/)),
  }))
}

export function writeTaskRecords(tasks: TaskRecord[]): string {
  const hasTitles = tasks.some(({ chosenTitle }) => chosenTitle !== undefined)
  return table(
    ['Task', 'Unit', 'Acceptance Criterion', 'Priority', 'Test', ...(hasTitles ? [`Title${PINNED}`] : [])],
    tasks.map((task) => [
      task.label + (task.retired ? RETIRED : ''),
      task.unitLabel ?? '',
      inline(task.criterion ?? ''),
      task.priority + (task.priorityPinned ? PINNED : ''),
      task.test === null ? '' : escapedCode(task.test) + (task.testPinned ? PINNED : ''),
      ...(hasTitles ? [inline(task.chosenTitle ?? '')] : []),
    ]),
  )
}

export function readTaskRecords(lines: Line[]): TaskRecord[] {
  return rowsOf(lines, /^acceptance criterion$/).flatMap((at) => {
    const [, number, letters = '', remark] = /^T(\d{2,6})([a-z]*)( \(retired\))?$/i.exec(at(/^task$/)) ?? []
    const priority = PRIORITIES.find((each) =>
      at(/^priority$/)
        .toUpperCase()
        .startsWith(each),
    )
    if (number === undefined || priority === undefined) return []
    const [test, chosenTitle] = [at(/^test$/), unescaped(at(/^title/))]
    const testPinned = test.toLowerCase().endsWith(PINNED)
    return {
      ...(chosenTitle !== '' && { chosenTitle }),
      ...(testPinned && { testPinned }),
      label: `T${number}${letters.toLowerCase()}`,
      unitLabel:
        at(/^unit$/)
          .toLowerCase()
          .replace('u', 'U') || null,
      criterion: unescaped(at(/^acceptance/)) || null,
      test: fromCode(testPinned ? test.slice(0, -PINNED.length) : test) || null,
      priority,
      priorityPinned: at(/^priority$/)
        .toLowerCase()
        .endsWith(PINNED),
      retired: remark !== undefined,
    }
  })
}
