import type { Person } from '@/lib/engine/plan/person'
import type { ArtifactKind } from '@/lib/engine/plan/phases'

/** A hash of each artifact that there was to read. */
export type Seen = Partial<Record<ArtifactKind, string>>

export interface ReviewRequest {
  id: string
  reviewer: Person
  by: Person
  at: string
  note: string
}

export interface Review {
  id: string
  by: Person
  at: string
  verdict: 'approved' | 'changes'
  note: string
  revision: number
  seen: Seen
  /** Who is to hear of it: whoever asked, or else the plan's author. */
  askedById: string
  /** Its reviewer has left, so the changes that they asked for hold nothing up. */
  lapsed?: true
}

export interface SignOff extends Pick<Review, 'by' | 'at' | 'note' | 'revision' | 'seen'> {
  selfApproved: boolean
  /** The content has changed since. Changing it back does not revive the sign-off. */
  isVoid: boolean
}

export interface Reviewing {
  /** Those not yet answered, at most one for a reviewer. */
  requests: ReviewRequest[]
  /** Each person's latest. The audit log has the earlier ones. */
  reviews: Review[]
  /** The one that completed what the plan needed. */
  signOff: SignOff | null
  /** Where it needs several: those given before that one, or so far. They go when the content changes. */
  otherSignOffs?: SignOff[]
  /**
   * Set while the lack of a sign-off holds the plan. `returned`: someone asked for changes instead. `awaited`: those who
   * can give what is lacking, if not any member can.
   */
  signOffDue: { id: string; returned: boolean; awaited?: Person[] } | null
}

export const NO_REVIEWS: Reviewing = { requests: [], reviews: [], signOff: null, signOffDue: null }

/** When a repository requires a sign-off: never, always, or from this risk up. */
export const SIGN_OFF_RULES = ['never', 'always', 'MEDIUM', 'HIGH', 'CRITICAL'] as const
export type SignOffRule = (typeof SIGN_OFF_RULES)[number]

export const SIGN_OFF_RULE_NAMES: Record<SignOffRule, string> = {
  never: 'Never',
  always: 'Always',
  MEDIUM: 'From medium risk up',
  HIGH: 'From high risk up',
  CRITICAL: 'At critical risk',
}
