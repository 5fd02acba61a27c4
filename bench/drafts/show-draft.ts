import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import { assessComplexity } from '@/lib/engine/assessment/complexity'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { Artifacts } from '@/lib/engine/plan/plan'
import { sliceUnits } from '@/lib/engine/tasks/slice-units'
import type { PastChange } from './changes'

const labelled = (label: string, texts: string[]): string[] => texts.filter(Boolean).map((text) => `${label}: ${text}`)

function unitLines(unit: Unit, { touched }: PastChange): string[] {
  return [
    `${unitLabel(unit)} ${unit.name}`,
    `  Goal: ${unit.goal}`,
    ...unit.files.map(({ intent, path }) => `  ${intent} ${path}${touched.includes(path) ? '' : ' (not changed)'}`),
    ...labelled(
      '  Criterion',
      unit.criteria.map(({ text }) => text),
    ),
    ...labelled('  Scenario', unit.scenarios),
  ]
}

/** A draft beside what was really done. A tally cannot judge wording, so this is for reading. */
export function showDraft({ scope, research, design, delivery }: Artifacts, change: PastChange): string {
  const tasks = sliceUnits({ ...design, risks: delivery.risks })
  return [
    `=== ${change.name}`,
    change.request.replace(/^/gm, '> '),
    `Really changed: ${change.touched.join(', ')}`,
    `Problem: ${scope.problem}`,
    `Behaviour: ${scope.intendedBehavior}`,
    `Research: ${research.summary}`,
    ...labelled(
      'Pattern',
      research.patterns.map(({ summary }) => summary),
    ),
    `Risk ${assessRisk(research, design).level}, complexity ${assessComplexity(research, design).level}`,
    `Approach: ${design.approach}`,
    design.technicalDesign.replace(/```mermaid[^]*?```/, '').trim(),
    ...design.units.flatMap((unit) => unitLines(unit, change)),
    ...labelled(
      'Alternative',
      design.alternatives.map(({ name, tradeOff }) => `${name}. ${tradeOff}`),
    ),
    `Rollout: ${design.rolloutNotes}`,
    ...labelled(
      'Risk',
      delivery.risks.map(({ risk }) => risk),
    ),
    ...tasks.map(({ label, title, test }) => `${label} ${title} (${test ?? 'no test'})`),
    '',
  ].join('\n')
}
