import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import type { TaskStatus } from '@/lib/engine/tasks/task'
import type { Line } from '@/lib/formats/markdown/parse'
import { criterionOf, filesOfTask } from './checkbox-items'
import { readChecklist } from './checklist'
import { findSteps, stepOfSection, withoutNumber, type Step } from './find-steps'
import type { ImportFormat, PlanFile } from './import-format'
import { plain, readBox, type Outline } from './outline'
import { checkTaskCount, newTask, type Reading, type ReadTask } from './reading'
import { lineageOf, linesUnder, type Section } from './sections'
import { withSharedFiles } from './shared-files'

const TASK_HEADING =
  /^\W{0,6}Task [A-Z]?\d{1,4}(?:[-.]\d{1,4}){0,3}[a-z]?(?: ?\([^()]*\))?(?:[:.](?!\d)| [—–-]{1,2} ) ?(?=\S)/i
const SAYS_DONE = /✅|✓|✔|~~|\[x\]|[([—–-] ?(?:done|completed?)[)\]]?$/i
const CRITERIA_LABEL =
  /^[*_]{0,2}(?:acceptance|success|exit criteria|verif|validat|(?:\w+ \d+ )?(?:done|complete) when|definition of done|test|checklist|final check|before merg)[\w ]{0,20}[*_:]{1,5}$/i

function statusOf({ title, body }: Step): TaskStatus {
  const boxes = body.flatMap((line) => readBox(line) ?? [])
  const done = boxes.filter(({ status }) => status === 'completed').length
  if (SAYS_DONE.test(title) || (done > 0 && done === boxes.length)) return 'completed'
  return done > 0 ? 'in-progress' : 'not-started'
}

/** As it was written, code included. Ticks are left out, since they are progress and no part of what is planned. */
function markdownOf(raw: string[]): string {
  const margin = raw.reduce(
    (least, line) => (line.trim() === '' ? least : Math.min(least, line.search(/\S/))),
    Infinity,
  )
  const lines = raw.map((line) =>
    line
      .slice(margin)
      .trimEnd()
      .replace(/(?<=^\s{0,40}[-+*] )\[[ xX]\] /, ''),
  )
  return lines
    .join('\n')
    .trim()
    .replace(/\n+-{3,}$/, '')
}

/** Steps are done in the order of the file, and their checkboxes are only their parts. */
function readSteps(steps: Step[], outline: Outline): ReadTask[] {
  checkTaskCount(steps.length)
  return steps.map((step, at) => {
    const { opening, body, end, group } = step
    const title = withoutNumber(plain(step.title).replace(/^\[.\] /, '')).replace(/:$/, '')
    const wrapped = body.filter(
      ({ kind, number }, offset) =>
        opening.kind === 'item' &&
        kind === 'more' &&
        number === opening.number + offset + 1 &&
        title.includes(plain(body[offset]?.text ?? '')),
    )
    const numbers = Array.from({ length: end - opening.number + 1 }, (_, offset) => opening.number + offset)
    return newTask({
      id: String(at + 1),
      title,
      line: opening.number,
      status: statusOf(step),
      group: group || title,
      after: at === 0 ? [] : [String(at)],
      files: filesOfTask(numbers, outline),
      criterion: criterionOf(body),
      details: markdownOf(outline.raw.slice((wrapped.at(-1) ?? opening).number, end)),
    })
  })
}

/** A document with no steps is one task, if it names a file, has a plan's sections, or its tool says that it is one. */
export function wholeDocument({ outline }: PlanFile, title = outline.title): ReadTask {
  const checks = outline.sections.filter(
    ({ purpose, title: heading }) => purpose === 'checks' && !/status/i.test(heading),
  )
  const criterion = checks.flatMap(linesUnder).map(({ text }) => plain(text.replace(/^\[.\] /, '')))
  const [first] = outline.lines
  return newTask({
    id: '1',
    title: title || plain(first?.text ?? ''),
    line: first?.number ?? 1,
    criterion: criterion.join('\n') || null,
    details: markdownOf(outline.raw.slice(first?.kind === 'heading' ? first.number : 0)),
  })
}

/** The checkboxes that are work: not those that track a status, nor those that say how to check it. */
function workBoxes({ outline, items }: PlanFile): { line: Line; section: Section }[] {
  const boxes = new Set(items.map(({ line }) => line))
  return outline.sections
    .filter((section) => lineageOf(section).every(({ purpose }) => purpose !== 'checks' && purpose !== 'background'))
    .flatMap((section) => {
      let isCriteria = false
      return section.lines.flatMap((line) => {
        if (line.kind !== 'item') isCriteria = CRITERIA_LABEL.test(line.text)
        return boxes.has(line.number) && !isCriteria ? { line, section } : []
      })
    })
}

function changesFiles(files: Map<number, ImportedFile[]>): boolean {
  return [...files.values()].flat().some(({ role }) => role === undefined)
}

/** An index or a note points to other documents at most, and has none of a plan's sections. */
function isPlan({ files, sections }: Outline): boolean {
  return (
    [...files.values()].flat().some(({ path, intent }) => intent !== 'unknown' || !/(?:\.md|\/)$/.test(path)) ||
    sections.some(
      ({ purpose, title }) => purpose === 'checks' || (purpose === 'work' && /change|implement|approach/i.test(title)),
    )
  )
}

/** Null when all its checkboxes are its tasks. */
export function readFreeMarkdown(file: PlanFile): Reading | null {
  const { outline, items } = file
  const steps = findSteps(outline)
  const boxes = workBoxes(file)
  const boxed = steps.filter(({ opening, end }) =>
    boxes.some(({ line }) => line.number >= opening.number && line.number <= end),
  )
  const isListed = boxes.some(({ section }) => /^\W*(?:to-?dos?|tasks?|progress)\b/i.test(section.title))
  if (boxes.length > 0 && (isListed || boxed.length * 2 >= steps.length)) {
    // Where steps hold the boxes, a closing list only says how to check them.
    const last = Math.max(boxes.at(-1)?.line.number ?? 0, steps.at(-1)?.end ?? Infinity)
    const work = items.filter(({ line }) => line <= last)
    return work.length < items.length ? file.reading({ tasks: readChecklist(file, work) }) : null
  }
  if (steps.length > 0) return file.reading({ tasks: withSharedFiles(readSteps(steps, outline), outline) })
  if (items.length > 0) {
    const isBoxLine = new Set(items.map(({ line }) => line))
    const elsewhere = new Map([...outline.files].filter(([line]) => !isBoxLine.has(line)))
    if (!changesFiles(elsewhere) || items.some(({ part }) => !/verif|valid|test/i.test(part.heading))) return null
  }
  return isPlan(outline) ? file.reading({ tasks: withSharedFiles([wholeDocument(file)], outline) }) : null
}

function taskHeadings(outline: Outline): Step[] {
  const isTask = ({ title }: Section): boolean => TASK_HEADING.test(title.replace(/^\[.\] /, ''))
  const headed = outline.sections.filter(
    (section, at) => isTask(section) && !(at === 1 && section.depth === 1) && !section.children.some(isTask),
  )
  checkTaskCount(headed.length)
  return headed.flatMap((section) => stepOfSection(section, outline))
}

export const superpowers: ImportFormat = {
  id: 'superpowers',
  name: 'Superpowers',
  place: /(?:^|\/)docs\/superpowers\/plans\/[^/]+\.md$/,
  read(file) {
    const { outline, text } = file
    const steps = taskHeadings(outline)
    const isOwn = /\bsuperpowers:/.test(text) || steps.some(({ body }) => /^\*\*Files:?\*\*/.test(body[0]?.text ?? ''))
    return steps.length > 0 && isOwn
      ? file.reading({ tasks: withSharedFiles(readSteps(steps, outline), outline) })
      : null
  },
}

export const freeMarkdown: ImportFormat = {
  id: 'markdown',
  name: 'Markdown',
  place: /(?:^|\/)\.claude\/plans\/(?!readme\.md)[^/]+\.md$/i,
  read(file) {
    const { outline } = file
    const steps = taskHeadings(outline)
    return steps.length > 0
      ? file.reading({ tasks: withSharedFiles(readSteps(steps, outline), outline) })
      : readFreeMarkdown(file)
  },
}
