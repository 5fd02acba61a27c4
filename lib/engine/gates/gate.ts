import { z } from 'zod'
import type { Person } from '@/lib/engine/plan/person'
import { pathRuleSchema } from '@/lib/engine/reviews/path-rule'
import { SIGN_OFF_RULES } from '@/lib/engine/reviews/review'

/** A gate's id is the phase that it leaves. People know it as a check. */
export const GATES = ['discover', 'define', 'develop', 'deliver'] as const
export type GateId = (typeof GATES)[number]

export type Confidence = 'HIGH' | 'MEDIUM' | 'LOW'
export const CONFIDENCE_NAMES: Record<Confidence, string> = {
  HIGH: 'High confidence',
  MEDIUM: 'Medium confidence',
  LOW: 'Low confidence',
}

export type GroundingTier = 'light' | 'mini' | 'standard' | 'full'

export const ENFORCEMENTS = ['advisory', 'gatekeeper', 'mandatory'] as const
export type Enforcement = (typeof ENFORCEMENTS)[number]

export const ENFORCEMENT_NAMES: Record<Enforcement, string> = {
  advisory: 'Advisory',
  gatekeeper: 'Must run',
  mandatory: 'Must pass',
}

export const ENFORCEMENT_MEANINGS: Record<Enforcement, string> = {
  advisory: 'A poor result only warns, and anyone can skip it.',
  gatekeeper: 'A poor result only warns, but skipping it leaves a lasting warning on the plan.',
  mandatory: 'Low confidence or a wrong path stops the plan, unless a teammate approves an override.',
}

/** `does` follows the name in a sentence. */
export const GATE_RULES: Record<GateId, { name: string; tier: GroundingTier; enforcement: Enforcement; does: string }> =
  {
    discover: {
      name: 'Scope check',
      tier: 'mini',
      enforcement: 'advisory',
      does: 'looks for code and past changes that are related to the problem',
    },
    define: {
      name: 'Research check',
      tier: 'mini',
      enforcement: 'advisory',
      does: 'makes sure that the patterns and key terms are in the code',
    },
    develop: {
      name: 'Design check',
      tier: 'standard',
      enforcement: 'gatekeeper',
      does: 'compares every path and name in the Design with the repository',
    },
    deliver: {
      name: 'Final check',
      tier: 'full',
      enforcement: 'mandatory',
      does: 'compares the whole plan with the code, and finds what else it affects',
    },
  }

export const TIME_LIMITS: Record<GroundingTier, { softMs: number; hardMs: number }> = {
  light: { softMs: 3_000, hardMs: 5_000 },
  mini: { softMs: 5_000, hardMs: 8_000 },
  standard: { softMs: 10_000, hardMs: 15_000 },
  full: { softMs: 45_000, hardMs: 60_000 },
}

const levelSchema = z.enum(ENFORCEMENTS)

/** What a repository asks of its plans: gates above their usual level, a sign-off after the last, and shared test files. */
export const gatePolicySchema = z
  .object({
    discover: levelSchema,
    define: levelSchema,
    develop: levelSchema,
    deliver: levelSchema,
    signOff: z.enum(SIGN_OFF_RULES),
    pathRules: z.array(pathRuleSchema),
    sharedTests: z.boolean(),
  })
  .partial()
export type GatePolicy = z.infer<typeof gatePolicySchema>

/** A repository's policy can raise a gate's level, never lower it. */
export function enforcementOf(gate: GateId, policy: GatePolicy): Enforcement {
  const standard = GATE_RULES[gate].enforcement
  const wanted = policy[gate] ?? standard
  return ENFORCEMENTS.indexOf(wanted) > ENFORCEMENTS.indexOf(standard) ? wanted : standard
}

/** The part of a run's evidence that enforcement needs. */
export interface Verdict {
  /** Null when the repository could not be read at all. */
  commit: string | null
  confidence: Confidence
  degraded: boolean
  timedOut: boolean
  newGround: boolean
  allSourcesFailed: boolean
  onlyWebMatched: boolean
  refutedClaims: number
}

export interface ActiveRun {
  id: string
  tier: GroundingTier
  /** The clock runs only while checking. */
  step: 'queued' | 'preparing' | 'checking'
  since: string
}

export interface Gate {
  /** `cancelled` and `outdated` are the two kinds of "not run". */
  status: 'pending' | 'running' | 'checked' | 'skipped' | 'overridden' | 'cancelled' | 'outdated' | 'reset'
  /** The hash of what is being, or was, checked or skipped. */
  hash: string | null
  run: ActiveRun | null
  /** The last finished run. It stays after the gate is due again, so that its evidence can still be read. */
  last: (Verdict & { runId: string; tier: GroundingTier; finishedAt: string }) | null
  /** What the gate stood at before it became due again. */
  was: Confidence | 'skipped' | 'overridden' | null
  /** `imported`: the plan joined the board after this gate. */
  skip: { by: Person; at: string; imported?: true } | null
}

export interface Justification {
  id: string
  gate: GateId
  reason: string
  author: Person
  at: string
  hash: string
  status: 'pending' | 'approved' | 'rejected' | 'withdrawn' | 'void'
  /** `runId` is the result that the approver saw. */
  decision: { by: Person; at: string; comment: string; runId: string | null; selfApproved: boolean } | null
}
