import { z } from 'zod'
import type { Person } from '@/lib/engine/plan/person'
import { SIGN_OFF_RULES } from '@/lib/engine/reviews/review'

/** A gate is named for the phase that it leaves. */
export const GATES = ['discover', 'define', 'develop', 'deliver'] as const
export type GateId = (typeof GATES)[number]

export type Confidence = 'HIGH' | 'MEDIUM' | 'LOW'
export type GroundingTier = 'light' | 'mini' | 'standard' | 'full'

export const ENFORCEMENTS = ['advisory', 'gatekeeper', 'mandatory'] as const
export type Enforcement = (typeof ENFORCEMENTS)[number]

export const GATE_RULES: Record<
  GateId,
  { name: string; tier: GroundingTier; enforcement: Enforcement; checks: string }
> = {
  discover: {
    name: 'Discover → Define',
    tier: 'mini',
    enforcement: 'advisory',
    checks: 'code and past changes like the problem',
  },
  define: {
    name: 'Define → Develop',
    tier: 'mini',
    enforcement: 'advisory',
    checks: 'the patterns and key terms of the approach',
  },
  develop: {
    name: 'Develop → Deliver',
    tier: 'standard',
    enforcement: 'gatekeeper',
    checks: 'every path and name in the design',
  },
  deliver: {
    name: 'Deliver → Complete',
    tier: 'full',
    enforcement: 'mandatory',
    checks: 'the whole plan against code and history, with its impact',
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
