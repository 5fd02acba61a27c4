import type { Citation } from '@/lib/engine/artifacts/citation'
import type { Unit } from '@/lib/engine/artifacts/design'
import type { Subject } from '@/lib/engine/comments/subject'
import type { Matter } from '@/lib/engine/engineering/areas'

export const DESIGN_TEXTS = ['approach', 'technicalDesign', 'rolloutNotes'] as const

export interface ProposedUnit extends Pick<Unit, 'id' | 'name' | 'goal' | 'stage' | 'files' | 'scenarios'> {
  /** `label` is U1, U2, …, or the name of a unit that is itself only proposed. */
  dependsOn: { id: string; label: string }[]
  criteria: string[]
}

/** All that a model can propose. None of it is a gate's result, a verdict or an approval. */
export type Change =
  | { kind: 'question'; question: string }
  | { kind: 'text'; field: (typeof DESIGN_TEXTS)[number]; text: string }
  | { kind: 'alternative'; name: string; tradeOff: string }
  | { kind: 'unit'; unit: ProposedUnit; isNew: boolean }
  | { kind: 'removal'; unitId: string }
  | { kind: 'critique'; subject: Subject; role: string; text: string }
  | {
      kind: 'recommendation'
      matter: Matter
      choice: string
      reason: string
      consequences: string
      alternatives: { name: string; gain: string; cost: string }[]
    }

/** A path or a citation of the model's, held against the commit. */
export interface SuggestionCheck {
  subject: string
  holds: boolean
  reason: string
  /** Only for a citation that holds. Its lines are the repository's, never the model's. */
  citation?: Citation
}

export interface Suggestion {
  id: string
  title: string
  /** The model's reason, where it is no part of the change. */
  why: string
  change: Change
  checks: SuggestionCheck[]
  /** What the suggestion is about, as it read when the model was told of it. */
  basis: string
  outcome: { accepted: boolean; by: string } | null
}
