import { FILE_INTENTS, STAGE_NAMES, unitLabel, type ByUnitField, type Unit } from '@/lib/engine/artifacts/design'
import { capitalised } from '@/lib/text/wording'
import { escapedCode, inline, leading } from './markdown/escape'
import { paragraphs } from './markdown/write'

function listField(label: string, items: string[]): string[] {
  return [`  - **${label}:**${items.length === 0 ? ' None' : ''}`, ...items.map((item) => `    - ${item}`)]
}

function rowsByIntent({ files }: Unit): string[] {
  return FILE_INTENTS.flatMap((intent) => {
    const paths = files.filter((file) => file.intent === intent).map(({ path }) => escapedCode(path))
    return paths.length === 0 ? [] : `${capitalised(intent)}: ${paths.join(', ')}`
  })
}

/** `files` are the rows under its Files. */
export function writeUnit(unit: Unit, files: string[] = rowsByIntent(unit)): string {
  const fields: ByUnitField<string | string[], 'stage'> = {
    name: `- ${unitLabel(unit)}.${unit.name && ` **${inline(unit.name)}**`}`,
    goal: `  - **Goal:**${unit.goal && ` ${inline(unit.goal)}`}`,
    dependsOn: `  - **Dependencies:** ${unit.dependsOn.join(', ') || 'None'}`,
    files: listField('Files', files),
    criteria: listField(
      'Acceptance Criteria',
      unit.criteria.map(({ text }) => leading(text)),
    ),
    scenarios: unit.scenarios.length === 0 ? [] : listField('Test Scenarios', unit.scenarios.map(leading)),
  }
  return Object.values(fields).flat().join('\n')
}

/** The body of "Implementation Units (Phased)", from the units of a plan's document. */
export function writeUnits(units: Unit[]): string {
  return paragraphs(
    ...([1, 2, 3] as const).flatMap((stage) => {
      const own = units.filter((unit) => unit.stage === stage)
      return own.length === 0
        ? []
        : [`### Phase ${stage}: ${STAGE_NAMES[stage]}`, ...own.map((unit) => writeUnit(unit))]
    }),
  )
}
