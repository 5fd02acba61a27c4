import type { ArtifactKind } from '@/lib/engine/plan/phases'

export const FINDING_NAMES = {
  path: 'Unverified path',
  uncovered: 'Uncovered success criterion',
  risk: 'Unmitigated risk',
  vague: 'Vague criterion',
  assumption: 'Assumption',
  scenario: 'No test scenario',
} as const

/** A field, by the names that it has on screen. */
export interface Place {
  artifact: ArtifactKind
  /** A section's heading, or a unit's label such as U2. */
  within: { section: string } | { unit: string }
  /** The label of a control in it, such as "criterion 2". */
  control?: string
}

export interface LintFinding {
  kind: keyof typeof FINDING_NAMES
  /** The words at fault. */
  quote: string
  /** What is wrong, and what would mend it. */
  advice: string
  place: Place
}
