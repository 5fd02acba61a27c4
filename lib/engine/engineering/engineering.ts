import type { Citation } from '@/lib/engine/artifacts/citation'
import type { Confidence } from '@/lib/engine/gates/gate'
import type { Person } from '@/lib/engine/plan/person'
import type { Matter } from './areas'
import type { HandOff, HandOffLines } from './hand-off'

// All text here is plain, except that backticks mark a path.

export interface Known {
  topic: string
  text: string
  source: 'answer' | 'doubtful-answer' | 'repository'
  citations: Citation[]
}

export const KNOWN_HEADINGS: { source: Known['source']; heading: string }[] = [
  { source: 'answer', heading: 'From you' },
  { source: 'doubtful-answer', heading: 'From you, with doubt' },
  { source: 'repository', heading: 'From the repository' },
]

export const WEIGHT_NAMES = { HIGH: 'Settle first', MEDIUM: 'Settle before release', LOW: 'Can wait' } as const

export interface Gap {
  topic: string
  weight: keyof typeof WEIGHT_NAMES
  /** How it came to be open, and what depends on it. */
  why: string
  /** What a recommendation on this matter settles. Null when only a person can say. */
  settledBy: Matter | null
}

export interface Diagnosis {
  summary: string
  known: Known[]
  /** The weightiest first. */
  gaps: Gap[]
  /** The names of the areas that nothing said so far touches. */
  leftOut: string[]
}

export interface OtherWay {
  name: string
  /** What the decision would say if this were chosen instead. */
  choice: string
  gain: string
  cost: string
  overEngineered: boolean
}

export interface Recommendation {
  matter: Matter
  /** Tells one choice on a matter from another, so that a rejected one is not put up again. */
  option: string
  context: string
  /** For a success criterion, the criterion itself. */
  choice: string
  reason: string
  consequences: string
  alternatives: OtherWay[]
  confidence: Confidence
  confidenceReason: string
  /** Set when what was asked for, or is in use, is too heavy for the team. */
  overEngineering: string | null
  citations: Citation[]
}

export interface ProposedDecision extends Recommendation {
  /** Shown as DEC-001, … and never used again. */
  number: number
  /** Rises with every change, so that nobody approves words that they have not seen. */
  version: number
  editedBy: Person | null
  verdict: { approved: boolean; by: Person; at: string; reason: string } | null
}

export interface Advice {
  commit: string
  diagnosis: Diagnosis
  recommendations: Recommendation[]
}

export interface Engineering {
  startedBy: Person
  handOff: HandOff
  /** The hand-off's lines as Groundplan last wrote them, to tell them from people's edits. */
  written: HandOffLines
  /** Set while the worker recommends. A result for any other id is discarded. */
  jobId: string | null
  failure: string | null
  /** A hash of the answers and the hand-off when the advice was last asked for. */
  basis: string
  advice: Advice | null
  decisions: ProposedDecision[]
  nextNumber: number
}

export function decisionLabel({ number }: Pick<ProposedDecision, 'number'>): string {
  return `DEC-${String(number).padStart(3, '0')}`
}

export function statusOf({ verdict }: ProposedDecision): 'proposed' | 'approved' | 'rejected' {
  if (!verdict) return 'proposed'
  return verdict.approved ? 'approved' : 'rejected'
}

/** An edit may have made one of the alternatives the choice. */
export function alternativesTo({ choice, alternatives }: ProposedDecision): OtherWay[] {
  return alternatives.filter((way) => way.choice !== choice)
}

/** What fills a gap, as the decisions stand. */
export function gapOutcome({ settledBy }: Gap, decisions: ProposedDecision[]): string {
  const decision = decisions.find(({ matter, verdict }) => matter === settledBy && verdict?.approved !== false)
  if (!decision) return 'Needs a person’s answer'
  return `${decision.verdict ? 'Settled by' : 'Decide'} ${decisionLabel(decision)}`
}

/** What whoever builds a task has to keep to. A success criterion is a task of its own. */
export function decisionsToFollow(plan: { engineering: Engineering | null }): string[] {
  return approvedDecisions(plan)
    .filter(({ matter }) => matter !== 'success-criteria')
    .map((decision) => `${decisionLabel(decision)}: ${decision.choice.trim()}`)
}

/** The only decisions that the Scope and the Design show. */
export function approvedDecisions({ engineering }: { engineering: Engineering | null }): ProposedDecision[] {
  return engineering?.decisions.filter(({ verdict }) => verdict?.approved) ?? []
}
