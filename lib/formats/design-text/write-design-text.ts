import { STAGE_LABELS, type Alternative, type Unit } from '@/lib/engine/artifacts/design'
import { isBlank } from '@/lib/engine/limits'
import { pathsOf } from '@/lib/engine/tasks/unit-rows'
import type { Snapshot } from '@/lib/engine/units/patch'
import { escapedCode, inline } from '@/lib/formats/markdown/escape'
import { writeProse } from '@/lib/formats/markdown/prose'
import { writeTable } from '@/lib/formats/markdown/table'
import { paragraphs, section } from '@/lib/formats/markdown/write'
import type { PastedFile } from '@/lib/formats/pasted-lists'
import { documentUnits } from '@/lib/formats/plan-document'
import { writeUnit } from '@/lib/formats/write-units'
import { capitalised } from '@/lib/text/wording'

/** The parts of a Design that people write, in the form's order and under its headings. */
export const HEADINGS = {
  'design.approach': 'Approach',
  'design.units': 'Implementation units',
  'design.technicalDesign': 'High-level design',
  'design.alternatives': 'Alternatives considered',
  'design.rolloutNotes': 'Rollout notes',
} as const
export type SectionId = keyof typeof HEADINGS
export const SECTION_IDS = Object.keys(HEADINGS) as SectionId[]

export function alternativesIn({ fields }: Snapshot): Alternative[] {
  return (fields['design.alternatives'] ?? []) as Alternative[]
}

/** A unit's files, tidied. Unlike a published file, the text gives each a line, so each can be moved and remarked on. */
export function writtenFiles({ files }: Unit): Unit['files'] {
  return files.flatMap((file) => pathsOf({ files: [file] }, file.intent).map((path) => ({ path, intent: file.intent })))
}

export function fileRow({ path, intent }: PastedFile): string {
  return (intent ? `${capitalised(intent)}: ` : '') + escapedCode(path)
}

/** In the plan's own order, which a published file keeps only within each stage. */
function unitsBody(units: Unit[]): string {
  const written = new Map(documentUnits(units).map((unit) => [unit.number, unit]))
  return paragraphs(
    ...units.flatMap((unit, index) => [
      unit.stage !== units[index - 1]?.stage && `### ${STAGE_LABELS[unit.stage]}`,
      writeUnit(written.get(unit.number) ?? unit, writtenFiles(unit).map(fileRow)),
    ]),
  )
}

function bodyOf(design: Snapshot, id: SectionId): string {
  if (id === 'design.units') return unitsBody(design.units)
  if (id !== 'design.alternatives') return writeProse(design.fields[id] as string)
  const rows = alternativesIn(design).filter(({ name, tradeOff }) => !isBlank(name + tradeOff))
  return writeTable(
    ['Alternative', 'Trade-off'],
    rows.map(({ name, tradeOff }) => [inline(name.trim()), inline(tradeOff.trim())]),
  )
}

/** A Design as text to edit. What Groundplan works out, such as the complexity, is not in it. */
export function writeDesignText(design: Snapshot): string {
  return `${paragraphs(...SECTION_IDS.map((id) => section(HEADINGS[id], bodyOf(design, id), '')))}\n`
}
