import { z } from 'zod'
import type { GateId, GatePolicy } from '@/lib/engine/gates/gate'
import { refuse } from '@/lib/engine/refusal'
import type { Person } from './person'
import type { ArtifactKind } from './phases'
import type { Plan } from './plan'

/** All that the engine knows beyond the plan itself. */
export interface CommandContext {
  now: string
  newId: () => string
  /** Null when Groundplan itself acts. */
  actor: Person | null
  policy: GatePolicy
  /** Ids of everyone whose role lets them approve. */
  approverIds: string[]
  /** The same people, with their names. */
  approvers: Person[]
  /** Those of them who are admins or owners. */
  adminIds: string[]
  /** The actor speaks through an API token, which never approves. */
  viaToken?: boolean
  allowSelfApproval: boolean
  allowSpeed: boolean
}

export interface PlanEvent {
  revision: number
  /** `subject.verb`, such as `gate.skipped`. */
  type: string
  /** A sentence without its subject, such as "skipped the Scope check". */
  summary: string
  details: Record<string, unknown>
  /** Whether it is Groundplan's doing, though a person's command led to it. */
  automatic: boolean
}

export type PlanJob =
  | { name: 'draft-artifact'; kind: ArtifactKind; jobId: string }
  | { name: 'run-gate'; gate: GateId; runId: string }
  | { name: 'publish-plan'; jobId: string }
  | { name: 'study-repository'; purpose: 'facts' | 'advice'; jobId: string }
  | { name: 'search-web'; searchId: string }

export interface Decision {
  plan: Plan
  events: PlanEvent[]
  jobs: PlanJob[]
}

/** One command being decided. Handlers change `plan`, a private copy, and say what happened. */
export interface Turn extends CommandContext, Decision {}

export function record(turn: Turn, type: string, summary: string, details: Record<string, unknown> = {}): void {
  turn.events.push({ revision: ++turn.plan.revision, type, summary, details, automatic: turn.actor === null })
}

export function recordAutomatic(
  turn: Turn,
  type: string,
  summary: string,
  details: Record<string, unknown> = {},
): void {
  record({ ...turn, actor: null }, type, summary, details)
}

export function personActing(turn: Turn): Person {
  return turn.actor ?? refuse('forbidden', 'Only a person can do this.')
}

/** A handler for each command of a list of schemas. */
export type Handlers<Schemas extends readonly z.ZodType<{ type: string }>[]> = {
  [Command in z.output<Schemas[number]> as Command['type']]: (turn: Turn, command: Command) => void
}

export interface FoundField {
  schema: z.ZodType
  value: unknown
  /** Such as "the success criteria of the Scope". */
  description: string
  /** The artifact that it is stored in, if any. */
  kind: ArtifactKind | null
  /** A copy of the plan that holds this value instead. */
  with: (value: unknown) => Plan
}
