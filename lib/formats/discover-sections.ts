import type { Scope } from '@/lib/engine/artifacts/scope'
import { choiceInWords, type RelatedChoice } from '@/lib/engine/discover/related-plan'
import { code, inline, leading } from './markdown/escape'
import { bullets, section } from './markdown/write'

export function existingPlanSection(choices: RelatedChoice[]): string {
  const lines = choices.map((choice) => `${leading(choice.by)} ${inline(choiceInWords(choice))}.`)
  return section('Existing Plan', bullets(lines))
}

export function conflictsSection({ conflicts = [] }: Scope): string {
  const lines = conflicts.map(({ paths, reason, flaggedBy, settled }) =>
    [
      `${paths.map(code).join(' and ')}: ${inline(reason)}`,
      flaggedBy && `(flagged by ${inline(flaggedBy)})`,
      settled && `Settled by ${inline(settled.by)}: ${inline(settled.decision)}`,
    ]
      .filter(Boolean)
      .join(' '),
  )
  return section('Conflicting Requirements', bullets(lines))
}
