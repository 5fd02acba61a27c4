import { shortened } from '@/lib/text/wording'
import { checkFileSize, type ImportedPlan } from '@/lib/engine/import/imported-plan'
import { isBlank } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { unwrapPlan, withPlainCheckboxes } from '@/lib/formats/markdown/unwrap'
import { isIndexLine, readArreio, readTaskIndex } from './arreio'
import { readItems, type Item } from './checkbox-items'
import { isTaskHeading, readChecklist } from './checklist'
import { readCompound, unitLines } from './compound'
import { settleDependencies } from './dependencies'
import { isGsd, readGsd } from './gsd'
import { readKiro } from './kiro'
import { readNumber } from './numbered-tasks'
import { readOpenSpec } from './openspec'
import { plain, readOutline, type Outline } from './outline'
import { checkPathCount, checkTaskCount, type Reading } from './reading'
import { isSpecKitTask, readSpecKit } from './speckit'
import { readTaskMaster } from './taskmaster'

type Tasks = Pick<Reading, 'format' | 'tasks'> & Partial<Reading>

const LONGEST_TITLE = 1_000

function isArreio(text: string, outline: Outline): boolean {
  const lines = unitLines(outline).map((line) => plain(line.text))
  const has = (label: RegExp): boolean => lines.some((line) => label.test(line))
  if (lines.length > 0 && /^\s{0,9}["']?plan-id["']? ?:/im.test(text.slice(0, 5_000))) return true
  return has(/^acceptance criteri/i) && has(/^U\d+[a-z]?\. /i) && !has(/^(?:verification|approach|requirements):/i)
}

/** Formats of checkboxes differ in how most of their outermost tasks are numbered. */
function readCheckboxes(outline: Outline): Tasks {
  const items = readItems(outline)
  if (items.length === 0 && outline.lines.some(({ kind, text }) => kind === 'heading' && isTaskHeading(text))) {
    return { format: 'checklist', tasks: readChecklist(readItems(outline, isTaskHeading)) }
  }
  const outer = items.filter(({ parent }) => !parent)
  const most = (test: (item: Item) => boolean, share = 2): boolean => outer.filter(test).length * share > outer.length
  if (most(isIndexLine)) return { format: 'arreio', tasks: readTaskIndex(items) }
  if (most(({ text }) => isSpecKitTask(text), 4)) return { format: 'speckit', ...readSpecKit(items, outline) }
  if (outline.lines.some(({ kind, text }) => kind === 'heading' && isSpecKitTask(text))) {
    return { format: 'speckit', ...readSpecKit(readItems(outline, isSpecKitTask), outline) }
  }
  if (!most(({ text }) => readNumber(text)?.isMarked === true))
    return { format: 'checklist', tasks: readChecklist(items) }
  const isKiro =
    outer.some(({ text }) => /^\d+\. /.test(plain(text))) ||
    outline.lines.some(({ text }) => /^_requirements:/i.test(text))
  return isKiro ? { format: 'kiro', ...readKiro(items, outline) } : { format: 'openspec', tasks: readOpenSpec(items) }
}

function readByContent(text: string): Reading {
  if (text.trimStart().startsWith('{')) return readTaskMaster(text)
  const lines = text.split('\n')
  if (isGsd(lines)) return readGsd(lines)
  const outline = readOutline(withPlainCheckboxes(text))
  if (isArreio(text, outline)) return readArreio(text, outline)
  const units = readCompound(outline)
  const { findings = [], ...read }: Tasks =
    units.length > 0 ? { format: 'compound', tasks: units } : readCheckboxes(outline)
  const { title, overview, unread } = outline
  return { title, overview, criteria: [], findings: [...unread, ...findings], ...read }
}

/** Reads a plan of any known format. Throws `Refused` when it is past a limit or holds no task. */
export function readAnyPlan(given: string): ImportedPlan {
  checkFileSize(given.length)
  if (isBlank(given)) refuse('invalid', 'The plan is empty. Give a file with at least one task.')
  const text = given
    .replace(/^\uFEFF+/, '')
    .replace(/\r\r?\n|\r/g, '\n')
    .replaceAll('\u00A0', ' ')
  const reading = readByContent(unwrapPlan(text))
  checkTaskCount(reading.tasks.length)
  checkPathCount(reading.tasks.reduce((sum, { files }) => sum + files.length, 0))
  if (reading.tasks.length === 0) {
    const [first] = reading.findings
    const advice = first
      ? `Line ${first.line}: ${first.message}`
      : 'A plan needs checkboxes, implementation units, <task> elements or a JSON list of tasks.'
    refuse('invalid', `No task was found. ${advice}`)
  }
  for (const task of reading.tasks) task.title = shortened(task.title, LONGEST_TITLE)
  const { tasks, findings } = settleDependencies(reading.tasks)
  return { ...reading, tasks, findings: [...reading.findings, ...findings] }
}
