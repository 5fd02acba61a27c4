import { unitLabel, type Unit } from '@/lib/engine/artifacts/design'
import type { Artifacts } from '@/lib/engine/plan/plan'
import { isSource, type PastChange } from './changes'

function unitLines(unit: Unit, { modified, created }: PastChange): string[] {
  const isWrong = (path: string): boolean => isSource(path) && ![...modified, ...created].includes(path)
  return [
    `${unitLabel(unit)} ${unit.name}`,
    `  Goal: ${unit.goal}`,
    ...unit.files.map(({ intent, path }) => `  ${intent} ${path}${isWrong(path) ? ' (not so)' : ''}`),
    ...unit.criteria.map(({ text }) => `  Criterion: ${text}`),
    ...unit.scenarios.map((text) => `  Scenario: ${text}`),
  ]
}

/** A draft beside what was really done. A tally cannot judge wording, so this is for reading. */
export function showDraft({ design }: Artifacts, change: PastChange): string {
  const { guess, precedents = [] } = design.basis ?? {}
  return [
    `=== ${change.name}`,
    change.request.replace(/^/gm, '> '),
    `Really modified: ${change.modified.join(', ')}`,
    `Really created: ${change.created.join(', ')}`,
    ...(guess ? [`A guess: ${guess}`] : []),
    ...precedents.map(({ commit, subject }) => `Precedent: ${commit.slice(0, 8)} ${subject}`),
    ...design.units.flatMap((unit) => unitLines(unit, change)),
    ...design.alternatives.map(({ name, tradeOff }) => `Alternative: ${name}. ${tradeOff}`),
    '',
  ].join('\n')
}
