import { STAGE_LABELS, STAGE_NAMES } from '@/lib/engine/artifacts/design'
import { GATE_RULES, GATES } from '@/lib/engine/gates/gate'
import { publishedName } from './gate-records'
import { writeRisks } from './plan-sections'

const SECTIONS = {
  'High-Level Technical Design': 'High-level design',
  'Implementation Units (Phased)': 'Implementation units',
  'Alternative Approaches Considered': 'Alternatives considered',
  'Risk Analysis & Mitigation': 'Risks and mitigation',
  'Operational / Rollout Notes': 'Rollout notes',
  'Skips and Justifications': 'Checks and sign-off',
}

/** How a line of the file starts, and how it starts on screen. */
const OPENINGS: [string, string][] = [
  ...Object.entries(SECTIONS).map(([name, label]): [string, string] => [`## ${name}\n`, `## ${label}\n`]),
  ...([1, 2, 3] as const).map((stage): [string, string] => [
    `### Phase ${stage}: ${STAGE_NAMES[stage]}\n`,
    `### ${STAGE_LABELS[stage]}\n`,
  ]),
  ...GATES.flatMap((gate): [string, string][] => {
    const [published, name] = [publishedName(gate), GATE_RULES[gate].name]
    return [
      [`**${published}** was passed with a justification`, `The **${name}** was passed with an override`],
      [`**${published}** was`, `The **${name}** was`],
      [`**This plan has not passed the gate ${published}`, `**This plan has not passed the ${name}`],
    ]
  }),
]

/** A step's file for a reviewer to read. A file keeps the method's names, which no screen explains. */
export function inScreenWords(file: string): string {
  const withoutEmptyTable = file.replace(new RegExp(`\n${writeRisks([]).replaceAll('|', '\\|')}\n(?!\\|)`), '\nNone.\n')
  return OPENINGS.reduce((text, [old, wanted]) => text.replaceAll(`\n${old}`, `\n${wanted}`), withoutEmptyTable)
}
