import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import type { Line } from '@/lib/formats/markdown/parse'
import { distinctFiles, withTargets } from './mentioned-files'
import { plain, readBox, type Box, type Outline } from './outline'
import { checkTaskCount, newTask, type ReadTask } from './reading'

/** The part of a file under one heading. */
export interface Part {
  heading: string
  depth: number
  parent: Part | null
  /** Its lines that belong to no task. */
  notes: Line[]
  /** Its first task, which answers for the files that the notes list. */
  first?: Item
}

/** A checkbox, or a heading that stands for a task, with what is nested under it. */
export interface Item extends Box {
  line: number
  column: number
  part: Part
  parent: Item | null
  details: Line[]
  /** Those that it, its details and the notes that it answers for name. */
  files: ImportedFile[]
}

const CRITERION =
  /^[*_]{0,2}(?:(acceptance(?: criteri(?:a|on))?|ac|verify|verification|validation|done when|expected|success criteria)|requirements?|validates)[*_]{0,2}:[*_]{0,2} ?(.+)$/i

/** `isTaskHeading` tells the headings that are tasks themselves. */
export function readItems(outline: Outline, isTaskHeading: (text: string) => boolean = () => false): Item[] {
  const { raw, lines } = outline
  const wrapped = new Map<Item, number[]>()
  const items: Item[] = []
  let part: Part = { heading: '', depth: 0, parent: null, notes: [] }
  let open: Item[] = []
  let headingDepth = 0
  for (const line of lines) {
    const { number, kind, text } = line
    const box = readBox(line)
    if (kind === 'heading') {
      const depth = /^#+/.exec(raw[number - 1]?.trimStart() ?? '')?.[0].length ?? 2
      if (box ?? isTaskHeading(text)) {
        const own = box ?? { status: 'not-started', mark: '#', isOptional: false, text }
        open = [{ ...own, line: number, column: -1, part, parent: null, details: [], files: [] }]
        items.push(...open)
        headingDepth = depth
      } else if (open[0]?.column === -1 && depth > headingDepth) open = open.slice(0, 1)
      else {
        let parent = part
        while (parent.parent && parent.depth >= depth) parent = parent.parent
        part = { heading: plain(text), depth, parent, notes: [] }
        open = []
      }
      continue
    }
    const column = line.column + Number(box !== null && kind !== 'item')
    // One space more or less is a slip, not a level.
    if (box ?? kind !== 'more') open = open.filter((item) => item.column < 0 || item.column < column - Number(!!box))
    const parent = open.at(-1) ?? null
    if (box) {
      const item = { ...box, line: number, column, part, parent, details: [], files: [] }
      part.first ??= item
      items.push(item)
      open.push(item)
    } else if (
      parent &&
      kind === 'more' &&
      parent.details.length === 0 &&
      !/^[*_]{0,2}[\w ]{1,30}[*_]{0,2}:/.test(text)
    ) {
      parent.text += ` ${text}`
      if (outline.files.has(number)) wrapped.set(parent, [...(wrapped.get(parent) ?? []), number])
    } else (parent?.details ?? part.notes).push(line)
  }
  checkTaskCount(items.length)
  for (const item of items) {
    const own = [item.line, ...(wrapped.get(item) ?? []), ...item.details.map(({ number }) => number)]
    item.files = distinctFiles([...filesOfSection(item, outline), ...filesOfTask(own, outline)])
  }
  return items
}

const STATE =
  /^\W*(?:draft(?:ed)?|approved|planned|ready(?:[- ]for[- ]\w+)?|to[- ]?do|not[- ]started|in[- ](?:progress|review|development)|review(?:ed)?|blocked|done|completed?)\W*$/i

/** Without the boxes that track a status: a run of states such as "Draft", or those under "Status" where work follows. */
export function withoutStatusBoxes(items: Item[]): Item[] {
  const isState = (at: number, part: Part): boolean => items[at]?.part === part && STATE.test(items[at].text)
  const rest = items.filter(({ part }, at) => !(isState(at, part) && (isState(at - 1, part) || isState(at + 1, part))))
  const work = rest.filter(({ part }) => !/^\W*(?:\w+ )?status\W*(?:\(.*)?$/i.test(part.heading))
  return work.length > 0 ? work : rest
}

/** A part and those around it, from the inside out. */
export function lineageOf(part: Part | null): Part[] {
  return part ? [part, ...lineageOf(part.parent)] : []
}

/** The files that a task's own lines name, of which the first is its title. */
export function filesOfTask(lines: number[], { files }: Outline): ImportedFile[] {
  const named = lines.flatMap((line) => files.get(line) ?? []).filter(({ role }) => role !== 'command')
  return withTargets(distinctFiles(named), lines[0] ?? 0)
}

/** Lines as the Markdown that they were, less its bold. A table stands apart, or it would join the text above. */
export function detailsOf(lines: Line[]): string {
  return lines
    .map(({ text, kind }, at) => {
      const isApart = at > 0 && text.startsWith('|') !== lines[at - 1]?.text.startsWith('|')
      return `${isApart ? '\n' : ''}${kind === 'item' ? '- ' : ''}${text.replaceAll('**', '')}`
    })
    .join('\n')
}

export function criterionOf(details: Line[]): string | null {
  const found = details.flatMap(({ text }) => {
    const [whole, label, value] = CRITERION.exec(text) ?? []
    return whole === undefined ? [] : plain(label ? (value ?? '') : whole).replace(/^_|_$/g, '')
  })
  return found.length > 0 ? found.join('; ') : null
}

/** A section may list its files above its steps, as in "Modify: `a.ts`". */
function filesOfSection(item: Item, { files }: Outline): ImportedFile[] {
  if (item.part.first !== item) return []
  return item.part.notes
    .flatMap(({ number, kind }) => (kind === 'item' ? (files.get(number) ?? []) : []))
    .filter(({ basis, intent }) => basis === 'label' && intent !== 'unknown')
}

export function taskOfItem(item: Item, fields: Pick<ReadTask, 'id' | 'title'> & Partial<ReadTask>): ReadTask {
  const { line, status, details, isOptional, files } = item
  return newTask({
    line,
    status,
    files,
    criterion: criterionOf(details),
    details: [isOptional ? 'Optional.' : '', detailsOf(details)].filter(Boolean).join('\n'),
    ...fields,
    title: plain(fields.title),
  })
}

/** Numbers what has no id of its own: `2.1` under `2`, and with `prefix` at the top. It never gives one that is taken. */
export function numberer(taken: Iterable<string | undefined> = [], prefix = ''): (parentId: string | null) => string {
  const used = new Set(taken)
  const counts = new Map<string | null, number>()
  return (parentId) => {
    for (;;) {
      const count = (counts.get(parentId) ?? 0) + 1
      counts.set(parentId, count)
      const id = parentId === null ? `${prefix}${count}` : `${parentId}.${count}`
      if (!used.has(id)) return id
    }
  }
}
