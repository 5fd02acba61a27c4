import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { finding, type AuditFinding, type ImportedFile } from '@/lib/engine/import/imported-plan'
import { refuse } from '@/lib/engine/refusal'
import { orderUnits } from '@/lib/engine/tasks/unit-order'
import { findFrontmatter } from '@/lib/formats/markdown/frontmatter'
import type { Line } from '@/lib/formats/markdown/parse'
import { readPlan } from '@/lib/formats/read-plan'
import { formatCount } from '@/lib/text/wording'
import type { Item } from './checkbox-items'
import { unitLines } from './compound'
import { withinLimits } from './yaml-fields'
import type { ImportFormat } from './import-format'
import { listedFiles } from './listed-files'
import { distinctFiles } from './mentioned-files'
import { plain, readBox, type Outline } from './outline'
import { pathIn } from './path-shape'
import { checkPathCount, checkTaskCount, newTask, type Reading, type ReadTask } from './reading'

const MOST_PARAGRAPH_LINES = 2_000
const INDEX_LINE = /^([\w.-]{1,80}) — (.+) — `docs\/tasks\/[^`]+`$/
const OPENING = /^(?:\[.?\] )?(?:U|Unit ?|\| ?\[?([a-z]*[- ]?))(\d{1,6})([a-z](?=\W))?/i

/** The plan's reader uses remark, whose time grows with the square of a paragraph's lines. */
function checkParagraphs(lines: Line[]): void {
  let length = 0
  for (const { kind, number } of lines) {
    length = kind === 'more' ? length + 1 : 0
    if (length < MOST_PARAGRAPH_LINES) continue
    refuse(
      'too_large',
      `Line ${number - length} opens a paragraph of over ${formatCount(MOST_PARAGRAPH_LINES)} lines. Divide it.`,
    )
  }
}

function remark(message: string): AuditFinding {
  const [, line = 1, rest = message] = /^Line (\d+): (.*)$/s.exec(message) ?? []
  return finding('warning', 'unreadable-line', Number(line), rest)
}

/** Each unit's lines. The plan's reader keeps no line numbers, so they are looked up in the order of the file. */
function linesOfUnits(units: Unit[], lines: Line[]): Map<Unit, Line[]> {
  let from = 0
  let column = Infinity
  const starts = units.map(({ number }) => {
    const start = lines.findIndex((line, at) => {
      const [, , own, letter] = (at >= from && line.column <= column && OPENING.exec(plain(line.text))) || []
      // A lettered unit may have been given another number.
      return Number(own) === number || !!letter
    })
    from = Math.max(from, start + 1)
    column = lines[start]?.column ?? column
    return Math.max(0, from - 1)
  })
  return new Map(units.map((unit, index) => [unit, lines.slice(starts[index], starts[index + 1])]))
}

function filesOf(unit: Unit, lines: Line[]): ImportedFile[] {
  const listed = lines.map(({ text, number }) => listedFiles(text, number))
  const said = new Map(distinctFiles(listed.flatMap(({ files }) => files)).map((file) => [file.path, file]))
  // The plan's reader takes a file with no label as one to modify, which is more than the file says.
  const isLabelled = listed.some(({ intent }) => intent === 'modify')
  return unit.files.flatMap(({ path: typed, intent }): ImportedFile[] => {
    const path = pathIn(typed, 'listed') ?? listedFiles(`\`${typed}\``, 1).files[0]?.path ?? null
    if (path === null) return []
    const { line = lines[0]?.number ?? 1, isDoubtful, lastLine } = said.get(path) ?? {}
    const sureness = isDoubtful ? ({ basis: 'hint', isDoubtful } as const) : ({ basis: 'label' } as const)
    const meant = intent === 'modify' && !isLabelled ? 'unknown' : intent
    return [{ path, line, intent: meant, ...sureness, ...(lastLine && { lastLine }) }]
  })
}

/** A task for each criterion, numbered as the file's own list has it, or else as slicing would. */
function readArreio(text: string, outline: Outline): Reading {
  checkParagraphs(outline.lines)
  const all = text.split('\n')
  const { start, end } = findFrontmatter(all) ?? { start: 0, end: 0 }
  const { plan, problems, warnings } = withinLimits(all.slice(start, end).join('\n'), () => readPlan(text))
  checkTaskCount(plan.units.reduce((sum, { criteria }) => sum + criteria.length, 0))
  const placed = linesOfUnits(plan.units, unitLines(outline))
  const records = plan.tasks.filter(({ retired }) => !retired)
  const taken = new Set(plan.tasks.map(({ label }) => label))
  let count = 0
  function idOf(criterion: string | null): string {
    const at = records.findIndex((record) => record.criterion === criterion)
    let id = at === -1 ? undefined : records.splice(at, 1)[0]?.label
    while (id === undefined) {
      const next = `T${String(++count).padStart(2, '0')}`
      if (!taken.has(next)) id = next
    }
    return id
  }

  const tasksOf = new Map<Unit, ReadTask[]>()
  for (const unit of new Set([...orderUnits(plan.units), ...plan.units])) {
    const lines = placed.get(unit) ?? []
    const [, rowPrefix, rowNumber = ''] = OPENING.exec(plain(lines[0]?.text ?? '')) ?? []
    const ticked = lines.flatMap((line) => (readBox(line)?.status === 'completed' ? line : []))
    const files = filesOf(unit, lines)
    const criteria = unit.criteria.length > 0 ? unit.criteria.map((criterion) => criterion.text) : [null]
    checkPathCount(files.length * criteria.length)
    const tasks = criteria.map((criterion) => {
      const isDone = ticked.some((line) => line === lines[0] || criterion?.startsWith(readBox(line)?.text ?? ''))
      return newTask({
        id: rowPrefix && /^t/i.test(rowPrefix) ? rowPrefix + rowNumber : idOf(criterion),
        title: (criteria.length === 1 && unit.name) || (criterion ?? unitLabel(unit)),
        line: lines[0]?.number ?? 1,
        status: isDone ? 'completed' : 'not-started',
        group: unit.name || unitLabel(unit),
        files: files.map((file) => ({ ...file })),
        criterion,
        details: unit.goal,
      })
    })
    tasksOf.set(unit, tasks)
  }
  for (const [unit, tasks] of tasksOf) {
    const dependencies = [...new Set(unit.dependsOn)].flatMap((id) => {
      const named = plan.units.filter((other) => other.id === id)
      // The second of two units with one label does not wait for itself.
      const meant = named.length > 1 && named.includes(unit) ? named.slice(0, named.indexOf(unit)) : named
      return named.length === 0 ? id : meant.flatMap((other) => tasksOf.get(other) ?? []).map((task) => task.id)
    })
    for (const task of tasks) task.dependencies = dependencies
  }
  return {
    key: plan.key,
    title: plan.title,
    overview: plan.overview,
    criteria: [],
    mentions: [...outline.files.values()].flat(),
    tasks: [...tasksOf.values()].flat(),
    findings: [...problems, ...warnings].map(remark),
  }
}

function isIndexLine({ text }: Item): boolean {
  return INDEX_LINE.test(text)
}

/** A task index holds ids, criteria and ticks. Dependencies and files are in the plan's own file. */
function readTaskIndex(items: Item[]): ReadTask[] {
  return items.map(({ text, line, status }, index) => {
    const [, id = `item-${index + 1}`, about = text] = INDEX_LINE.exec(text) ?? []
    const [, title = about, group = '', criterion = null] =
      /^(.+?) \(`(U\d+)[a-z]*`(?:, AC: (.*))?\)$/.exec(about) ?? []
    return newTask({ id, title, line, status, group, criterion })
  })
}

function isArreio(text: string, outline: Outline): boolean {
  const lines = unitLines(outline).map((line) => plain(line.text))
  const has = (label: RegExp): boolean => lines.some((line) => label.test(line))
  if (lines.length > 0 && /^\s{0,9}["']?plan-id["']? ?:/im.test(text.slice(0, 5_000))) return true
  return has(/^acceptance criteri/i) && has(/^U\d+[a-z]?\. /i) && !has(/^(?:verification|approach|requirements):/i)
}

export const arreio: ImportFormat = {
  id: 'arreio',
  name: 'Arreio',
  read: ({ text, outline }) => (isArreio(text, outline) ? readArreio(text, outline) : null),
}

export const arreioIndex: ImportFormat = {
  ...arreio,
  read: (file) => (file.most(isIndexLine) ? file.reading({ tasks: readTaskIndex(file.items) }) : null),
}
