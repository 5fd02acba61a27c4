import type { ImportedFile } from '@/lib/engine/import/imported-plan'
import { LIMITS } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import type { Line } from '@/lib/formats/markdown/parse'
import { opensWithNone, readLabel, unitsNamed } from '@/lib/formats/unit-fields'
import { detailsOf } from './checkbox-items'
import type { ImportFormat } from './import-format'
import { listedFiles } from './listed-files'
import { distinctFiles } from './mentioned-files'
import { plain, readBox, type Outline } from './outline'
import { newTask, type ReadTask } from './reading'

const UNITS_HEADING = /^[^a-z]{0,8}(?:implementation )?units\b/i
const UNIT = /^[^\p{L}\p{N}]{0,4}(?:U-?|Unit ?)(\d{1,6}(?:[a-z]|\.\d{1,3})?)(?: ?\([^()]{0,40}\))? ?[.:)—–-]? (.+)$/isu
/** It groups units, even when it is written at the level of their section. */
const PHASE = /^phase [a-z\d]{1,2}\b/i
const PART = /\bU\d+(?:[a-z]|\.\d+)\b/gi

/** The lines under the heading of the units. Empty when there is none. */
export function unitLines({ lines, raw }: Outline): Line[] {
  const depthOf = ({ number }: Line): number => /^#*/.exec(raw[number - 1]?.trimStart() ?? '')?.[0].length || 2
  let depth = 0
  return lines.filter((line) => {
    if (line.kind !== 'heading') return depth > 0
    if (depth > 0 && (depthOf(line) > depth || UNIT.test(plain(line.text)) || PHASE.test(line.text))) return true
    depth = UNITS_HEADING.test(line.text) ? depthOf(line) : 0
    return false
  })
}

function readOpening(line: Line): { id: string; title: string; isDone: boolean; rank: number } | null {
  const box = readBox(line)
  const text = box?.text ?? line.text
  const [, number, title = ''] = UNIT.exec(plain(text)) ?? []
  if (number === undefined || (line.kind === 'more' && !box)) return null
  const rank = line.kind === 'heading' ? 0 : box ? 1 : text.includes('**') ? 2 : 3
  return { id: `U${number}`, title, isDone: box?.status === 'completed' || text.includes('✅'), rank }
}

/** The lines of each bold label, by its name in lower case. */
function fieldsOf(lines: Line[]): Map<string, Line[]> {
  const fields = new Map<string, Line[]>()
  let open: Line[] = []
  for (const line of lines) {
    const label = readLabel(line.text.replace(/^(\*\*[a-z ]{1,30}\*\*) ?\([^()]*\):/i, '$1:'))
    // A label in italics heads a part of the field that it stands in.
    const isOwn = label?.field
      ? /^(?:goal|dependencies|files|criteria|scenarios)$/.test(label.field)
      : label !== null && line.text.startsWith('**')
    if (line.kind === 'heading' || (isOwn && (label?.isBold || line.column <= (open[0]?.column ?? Infinity)))) {
      open = [{ ...line, text: label?.value ?? '' }]
      const name = label?.field ?? plain(line.text).replace(/:.*/s, '').toLowerCase()
      if (!fields.has(name)) fields.set(name, open)
    } else open.push(line)
  }
  return fields
}

function filesOf(lines: Line[]): ImportedFile[] {
  let label: { intent: ImportedFile['intent']; column: number } | undefined
  return lines.flatMap(({ text, number, column }) => {
    if (label && column <= label.column) label = undefined
    const { files, intent } = listedFiles(text, number, label?.intent)
    if (text.endsWith(':') || text.endsWith(':**')) label = { intent, column }
    return files
  })
}

/** Only what the field opens with counts: "Unit 1. Can run beside Unit 3" waits for one unit. */
function dependenciesOf(lines: Line[], ids: Set<string>, parts: Map<string, string[]>): string[] {
  const prose = lines.findIndex(({ kind }, at) => kind === 'paragraph' && at > 0 && lines[at - 1]?.text !== '')
  const opening = lines.slice(0, prose === -1 ? undefined : prose).map(({ text }) => plain(text))
  const named = opening
    .join('\n')
    .slice(0, LIMITS.lineCharacters)
    .split('\n')
    .flatMap((text) => {
      if (opensWithNone(text)) return []
      const [said = ''] = text
        .replace(/\([^()]*\)/g, '')
        .split(/\. |; | [—–] |\b(?:parallel|independent|but|before|blocks)\b/i)
      const spelled = said
        .replace(/\bUnits? ?(\d[\da-z]?(?:(?:, and |, ?| and | ?[-–+&] ?)\d[\da-z]?\b)*)/gi, (_, list: string) =>
          list.replace(/\d[\da-z]?/gi, 'U$&'),
        )
        .replace(/\bU-(?=\d)/g, 'U')
      const lettered = spelled.match(PART) ?? []
      return [...lettered, ...unitsNamed(spelled.replace(PART, ''))]
    })
  return [...new Set(named)].flatMap((id) => (ids.has(id) ? id : (parts.get(id) ?? id)))
}

/** A task for each unit. Of the lines that could open one, only those of the most prominent kind do. */
function readCompound(outline: Outline): ReadTask[] {
  const lines = unitLines(outline)
  const candidates = lines.flatMap((line, at) => {
    const opening = readOpening(line)
    return opening ? { ...opening, at, line: line.number } : []
  })
  const best = candidates.reduce((least, { rank }) => Math.min(least, rank), 3)
  const openings = candidates.filter(({ rank }) => rank === best)
  if (openings.length > LIMITS.units) {
    refuse('too_large', `A plan can have at most ${LIMITS.units} units. Divide it into several plans.`)
  }
  const ids = new Set(openings.map(({ id }) => id))
  // U2 stands for U2a and U2b where it was divided into those.
  const parts = new Map<string, string[]>()
  for (const id of ids) {
    const whole = id.replace(/(?:[a-z]|\.\d+)$/, '')
    parts.set(whole, [...(parts.get(whole) ?? []), id])
  }

  return openings.map(({ id, title, isDone, at, line }, index) => {
    const body = lines.slice(at + 1, openings[index + 1]?.at)
    const fields = fieldsOf(body)
    const said = (name: string): string =>
      (fields.get(name) ?? [])
        .map(({ text }) => text)
        .filter(Boolean)
        .join('\n')
    const isTicked = candidates.some((other) => other.id === id && other.rank === 1 && other.isDone)
    return newTask({
      id,
      title,
      line,
      status: isDone || isTicked ? 'completed' : 'not-started',
      group: title,
      dependencies: dependenciesOf(fields.get('dependencies') ?? [], ids, parts),
      files: distinctFiles(filesOf(fields.get('files') ?? [])),
      criterion: said('criteria') || said('verification') || said('scenarios') || null,
      details: detailsOf(body),
    })
  })
}

export const compound: ImportFormat = {
  id: 'compound',
  name: 'Compound Engineering',
  read(file) {
    const tasks = readCompound(file.outline)
    return tasks.length > 0 ? file.reading({ tasks }) : null
  },
}
