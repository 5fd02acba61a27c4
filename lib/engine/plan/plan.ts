import type { Citation } from '@/lib/engine/artifacts/citation'
import type { Delivery } from '@/lib/engine/artifacts/delivery'
import type { Design } from '@/lib/engine/artifacts/design'
import type { Research } from '@/lib/engine/artifacts/research'
import type { Scope } from '@/lib/engine/artifacts/scope'
import type { PlanPriority } from '@/lib/engine/board/priority'
import type { RelatedChoice } from '@/lib/engine/discover/related-plan'
import type { Engineering } from '@/lib/engine/engineering/engineering'
import type { RepositoryFacts } from '@/lib/engine/engineering/facts'
import type { Faults } from '@/lib/engine/faults/fault'
import type { Gate, GateId, Justification } from '@/lib/engine/gates/gate'
import type { PullRequest } from '@/lib/engine/hosts/pull-request'
import type { Ticket } from '@/lib/engine/hosts/ticket'
import type { Origin } from '@/lib/engine/import/imported-plan'
import type { Interview } from '@/lib/engine/interview/interview'
import type { Publishing } from '@/lib/engine/publishing/publishing'
import type { SavedLearning } from '@/lib/engine/research/saved-learning'
import type { Reviewing } from '@/lib/engine/reviews/review'
import type { Omissions, PlanCommit } from '@/lib/engine/tasks/commits'
import type { Conventions } from '@/lib/engine/tasks/conventions'
import type { HandedBack, ProposedWork, Task, TaskDraft } from '@/lib/engine/tasks/task'
import type { Person } from './person'
import type { ArtifactKind, Phase } from './phases'

export const INTERACTION_MODES = ['detailed', 'smart', 'autopilot'] as const
export type InteractionMode = (typeof INTERACTION_MODES)[number]

export const PACES = ['speed', 'full'] as const
export type Pace = (typeof PACES)[number]

export const ENDINGS = ['done', 'abandoned', 'archived'] as const
/** Only resuming it from another plan makes a plan superseded. */
export type PlanStatus = 'open' | (typeof ENDINGS)[number] | 'superseded'

export interface Artifacts {
  scope: Scope
  research: Research
  design: Design
  delivery: Delivery
}

/** A drafted artifact, tagged with its kind. */
export type Draft = { [Kind in ArtifactKind]: { kind: Kind; artifact: Artifacts[Kind] } }[ArtifactKind]

export interface Drafting {
  /** Set while the worker drafts. A result for any other id is discarded. */
  jobId: string | null
  failure: string | null
  /** The commit that the artifact was drafted from. */
  commit: string | null
  /** A newer draft. It replaces the artifact only once a person has seen the difference and said so. */
  proposal: { draft: Draft; commit: string } | null
  /** The commit that the latest draft was asked to start from, and why it could not. */
  from?: string
  fromFailure?: string
  /** Nobody has edited the artifact since. */
  isAsDrafted?: true
  /** The job was asked for by a change of the Problem, and replaces the artifact without asking. */
  follows?: true
}

/** Lines that a unit relies on, and whether they still stand. */
export interface UnitCitation extends Citation {
  id: string
  unitId: string
  /** The criteria that it was cited for. Without them, it counts for the whole unit. */
  criterionIds?: string[]
  /** The function or class that the lines define, where the plan names it. */
  symbol?: string
  /** `now` is what stands in their place at `commit`; null when they are gone. */
  drift: { state: 'changed' | 'gone'; commit: string; now: Citation | null } | null
}

export interface Plan {
  /** See `UPGRADE_STEPS`. */
  formatVersion: number
  id: string
  /** YYYY-MM-DD-NNN. */
  key: string
  /** The number of its last event. */
  revision: number
  title: string
  request: string
  /** The branch that it is checked against, built on and merged into. Absent for the repository's own. */
  targetBranch?: string
  /** The folders that it keeps to, sorted and with no final slash. Absent for the whole repository. */
  folders?: string[]
  /** Null unless it was imported. */
  origin: Origin | null
  createdBy: Person
  createdAt: string
  updatedAt: string
  /** Everyone who has acted on it. */
  people: Person[]
  /** Who answers for it: its author at first. Read it with `ownerOf`. */
  ownerId: string | null
  /** Set while the owner is someone whom another person chose. */
  ownerGiven?: { id: string; by: Person }
  priority: PlanPriority
  /** YYYY-MM-DD. */
  targetDate: string | null
  status: PlanStatus
  endReason: string | null
  phase: Phase
  mode: InteractionMode
  pace: Pace
  /** Why it left the pace speed, if it began there. */
  escalatedBecause: string | null
  /** Null until a question is answered or the survey is chosen. */
  interview: Interview | null
  /** What the repository answers of the survey. */
  facts: RepositoryFacts
  /** Null until someone switches to engineering mode. */
  engineering: Engineering | null
  scope: Scope | null
  research: Research | null
  design: Design | null
  delivery: Delivery | null
  leftBehind: LeftBehind
  drafting: Record<ArtifactKind, Drafting>
  /** Rises with every change to a field. A field that is not here is at 0. */
  fieldVersions: Record<string, number>
  /** Who last changed a field, if a person did. Every version after `since` is theirs, and that one is `previous`'s. */
  fieldAuthors: Record<string, { by: Person; since: number; previous: string | null }>
  gates: Record<GateId, Gate>
  justifications: Justification[]
  reviewing: Reviewing
  /** Someone asked to move on, and the plan will once its gates allow. */
  advancing: boolean
  /** Why the plan paused after its gate. Null when it has not. */
  checkpoint: { reasons: string[] } | null
  /** The commit at which the last gate was first passed. */
  baselineCommit: string | null
  citations: UnitCitation[]
  /** Absent until its design has been checked. */
  conventions?: Conventions
  relatedChoices: RelatedChoice[]
  /** Someone chose to go on, though the request is not about software. */
  takesGenericGuidance: boolean
  savedLearnings: SavedLearning[]
  faults: Faults
  /** The answer to "create the tasks?". */
  slicing: 'unasked' | 'created' | 'declined'
  tasks: Task[]
  /** The tasks of a unit share its test file. It follows the repository's setting until they are created. */
  sharedTests?: true
  /** Absent until something is first taken back from an absent holder. */
  handedBack?: HandedBack[]
  /** Absent until something is first proposed. */
  proposedWork?: ProposedWork[]
  publishing: Publishing
  /** What people wrote in proposed tasks, until those are created. */
  taskDrafts: Record<string, TaskDraft>
  /** The commits that have to do with its tasks, newest first. */
  commits: PlanCommit[]
  /** What those commits may have left out. Absent while none backs a task. */
  omissions?: Omissions
  /** Newest first. Absent until one names the plan. */
  pullRequests?: PullRequest[]
  ticket?: Ticket
  /** The tasks whose merged work was reverted at some time. */
  revertedTaskIds?: string[]
}

/** What an edit took out of the plan while other text still says it. */
export interface LeftBehind {
  /** Paths and unit labels that the units no longer have. */
  names: string[]
  /** Words that the Problem no longer has. */
  words: string[]
  /** The ids of the units' criteria whose success criterion has left the Scope. */
  criteria?: string[]
}
