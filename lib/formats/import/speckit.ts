import { fileFinding, type AuditFinding } from '@/lib/engine/import/imported-plan'
import { numberer, readItems, taskOfItem, type Item, type Part } from './checkbox-items'
import type { ImportFormat } from './import-format'
import { plain, type Outline } from './outline'
import { unreadable, type ReadTask } from './reading'

const ID = String.raw`T-?\d{1,5}(?:[a-z]|\.\d{1,3}|-[a-z])?\b`
const TAG = String.raw`\[[\w ,-]{1,20}\](?!\()`
const TASK = new RegExp(String.raw`^((?:${TAG} ?){0,3})\[?(${ID})\]?[.:]? ?(?:[—–-] )?((?:${TAG} ?){0,6})(.*)$`, 'is')
const NAMED = new RegExp(String.raw`\b(${ID})(?: ?(?:[-–]|to|through) ?(${ID}))?`, 'gi')
const DEPENDS = new RegExp(
  String.raw`\b(?:depends? on|depends|dependenc(?:y|ies)|blocked by|requires|after):? ((?:${ID}(?: ?(?:, and|[-–,&+/]|and|to|through) ?)?){1,100})`,
  'gi',
)
const FIELD = /^(?:dependenc(?:y|ies)|depends on):/i
/** Its boxes review the plan, and are no work. */
const REVIEW = /checklist|validation|criteria|definition of done|verification/i

function isSpecKitTask(text: string): boolean {
  return TASK.test(plain(text))
}

/** T1, t001 and T-001 are one task. */
function keyOf(id: string): string {
  return id.toLowerCase().replace(/^t-?0*/, '')
}

/** A range stands for the tasks between its ends. */
function namedIn(text: string, ids: string[], places: Map<string, number>): string[] {
  const isNamed = new Uint8Array(ids.length)
  const unknown: string[] = []
  for (const [, from = '', to = from] of text.matchAll(NAMED)) {
    const known = [from, to].flatMap((id) => places.get(keyOf(id)) ?? [])
    if (known.length > 0) isNamed.fill(1, Math.min(...known), Math.max(...known) + 1)
    unknown.push(...[from, to].filter((id) => !places.has(keyOf(id))))
  }
  return [...ids.filter((_, at) => isNamed[at]), ...unknown]
}

function phaseOf(part: Part): Part {
  for (let at: Part | null = part; at; at = at.parent) if (/\bphase\b/i.test(at.heading) && at.depth > 1) return at
  return part.depth > 2 && part.parent && part.parent.depth > 1 ? part.parent : part
}

function testOf({ notes }: Part): string | null {
  const tests = notes.map(({ text }) => /^independent test(?: criteria)?: ?(.+)/i.exec(plain(text))?.[1])
  return tests.find((test) => test !== undefined) ?? null
}

/** Tasks that run side by side must not change one file. `changedBy` holds those of the same run so far, and grows. */
function sharedFiles({ id, status, files, dependencies }: ReadTask, changedBy: Map<string, string>): AuditFinding[] {
  if (status === 'completed') return []
  return files.flatMap(({ path, line, role }) => {
    if (role || path.endsWith('/')) return []
    const other = changedBy.get(path)
    changedBy.set(path, id)
    if (other === undefined || dependencies.includes(other)) return []
    const message = `${other} and ${id} are marked [P], but both change ${path}. Let one follow the other.`
    return fileFinding(path, 'warning', 'shared-file', line, message)
  })
}

/** Tasks follow one another, except that a run of [P] tasks within one section shares its place. */
function readSpecKit(items: Item[], { lines }: Outline): { tasks: ReadTask[]; findings: AuditFinding[] } {
  const parsed = items.map((item) => ({ item, match: TASK.exec(plain(item.text)) }))
  const ids = parsed.flatMap(({ match }) => match?.[2] ?? [])
  const places = new Map(ids.map((id, index) => [keyOf(id), index]))
  const nextId = numberer(ids)
  const tasks = new Map<Item | null, ReadTask>()
  const findings: AuditFinding[] = []
  const changedBy = new Map<string, string>()
  let step: { after: string[]; ids: string[]; sharedIn: Part | null } = { after: [], ids: [], sharedIn: null }

  for (const { item, match } of parsed) {
    const parent = tasks.get(item.parent)
    const [, early = '', id, late = '', title = item.text] = match ?? []
    if (id === undefined && !parent) {
      const isNote = /^[a-wyz]$/i.test(item.mark) || REVIEW.test(item.part.heading)
      if (!isNote) findings.push(unreadable(item.line, item.text, 'has no id such as T012, so it is not a task.'))
      continue
    }
    const phase = phaseOf(item.part)
    const parentId = parent?.id ?? null
    const task = taskOfItem(item, { id: id ?? nextId(parentId), title: title || item.text, parentId })
    const said = [item.text, ...item.details.map(({ text }) => text)].map(plain)
    task.group = phase.heading
    task.criterion ??= parent ? null : testOf(phase)
    const lists = said.flatMap((text) =>
      FIELD.test(text) ? text.replace(/\([^()]*\)/g, '') : [...text.matchAll(DEPENDS)].map(([, list = '']) => list),
    )
    task.dependencies = namedIn(lists.join('\n'), ids, places)
    tasks.set(item, task)
    if (parent) continue
    const sharedIn = /\[P\]/i.test(early + late) || /\[P\]$/.test(title) ? item.part : null
    if (sharedIn === null || sharedIn !== step.sharedIn) step = { after: step.ids, ids: [], sharedIn }
    if (step.ids.length === 0) changedBy.clear()
    findings.push(...sharedFiles(task, changedBy))
    step.ids.push(task.id)
    if (!said.some((text) => FIELD.test(text))) task.after = step.after
  }

  for (const [item, task] of tasks) {
    const steps = item?.mark === '#' ? items.filter(({ parent }) => parent === item) : []
    if (steps.length > 0 && steps.every(({ status }) => status === 'completed')) task.status = 'completed'
  }
  for (const { kind, text, number } of lines) {
    const id = kind === 'item' && !text.startsWith('[') ? TASK.exec(plain(text))?.[2] : undefined
    if (id && !places.has(keyOf(id))) findings.push(unreadable(number, text, 'has no checkbox, so it is not a task.'))
  }
  return { tasks: [...tasks.values()], findings }
}

export const specKit: ImportFormat = {
  id: 'speckit',
  name: 'Spec Kit',
  place: /(?:^|\/)specs\/[^/]+\/tasks\.md$/,
  read(file) {
    const { outline, items } = file
    if (file.most(({ text }) => isSpecKitTask(text), 1 / 4)) return file.reading(readSpecKit(items, outline))
    return file.hasHeading(isSpecKitTask) ? file.reading(readSpecKit(readItems(outline, isSpecKitTask), outline)) : null
  },
}
