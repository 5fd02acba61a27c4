import { PHASES } from '@/lib/engine/plan/phases'
import type { Plan } from '@/lib/engine/plan/plan'
import {
  CONFIDENCE_NAMES,
  enforcementOf,
  GATES,
  type Gate,
  type GateId,
  type GatePolicy,
  type Justification,
} from './gate'

/** The gates up to and including the one that leaves the plan's phase. */
export function gatesInReach(plan: Plan): GateId[] {
  return GATES.slice(0, PHASES.indexOf(plan.phase) + 1)
}

/** Why a gate's result does not let the plan through, or null if it does. */
export function blockOf(plan: Plan, gate: GateId, policy: GatePolicy): string | null {
  const { status, last } = plan.gates[gate]
  if (status !== 'checked' || !last) return null
  if (last.timedOut && last.tier === 'full') return 'The check ran out of time before it finished.'
  if (enforcementOf(gate, policy) !== 'mandatory') return null
  if (last.allSourcesFailed) return 'Every source failed, so nothing was checked.'
  if (last.refutedClaims > 0) {
    return `The Design has ${last.refutedClaims === 1 ? 'a wrong path' : `${last.refutedClaims} wrong paths`}.`
  }
  if (last.onlyWebMatched) return 'Only the web found anything; nothing in the repository backs the plan.'
  return last.confidence === 'LOW' ? 'Nothing in the repository backs the plan.' : null
}

/** Whether the check was tried and gave no way on: it blocks the plan, or had to be cancelled. */
export function hasFailed(plan: Plan, gate: GateId, policy: GatePolicy): boolean {
  return plan.gates[gate].status === 'cancelled' || blockOf(plan, gate, policy) !== null
}

export function isSettled(plan: Plan, gate: GateId, policy: GatePolicy): boolean {
  const { status } = plan.gates[gate]
  if (status === 'checked') return blockOf(plan, gate, policy) === null
  if (status === 'skipped') return enforcementOf(gate, policy) !== 'mandatory'
  return status === 'overridden'
}

/** No policy is needed: the last gate is always mandatory. */
export function lastGateSettled(plan: Plan): boolean {
  return isSettled(plan, 'deliver', {})
}

export function firstOpenGate(plan: Plan, policy: GatePolicy): GateId | null {
  return gatesInReach(plan).find((gate) => !isSettled(plan, gate, policy)) ?? null
}

/** Whether moving on starts this open gate. One that was cancelled or outdated waits for a person, unless advisory. */
export function startsByItself(plan: Plan, gate: GateId, policy: GatePolicy): boolean {
  const { status } = plan.gates[gate]
  if (status === 'cancelled' || status === 'outdated') return enforcementOf(gate, policy) === 'advisory'
  return status === 'pending' || status === 'reset' || status === 'skipped'
}

export function justificationOf(plan: Plan, gate: GateId, status: 'pending' | 'approved'): Justification | undefined {
  return plan.justifications.find((candidate) => candidate.gate === gate && candidate.status === status)
}

export interface Standing {
  kind: 'due' | 'running' | 'HIGH' | 'MEDIUM' | 'LOW' | 'blocked' | 'awaiting-approval' | 'skipped' | 'overridden'
  /** Such as "High confidence" or "Out of date". */
  label: string
}

const STATUS_LABELS: Record<Exclude<Gate['status'], 'checked'>, string> = {
  pending: 'Not checked',
  running: 'Checking',
  skipped: 'Skipped',
  overridden: 'Overridden',
  cancelled: 'Cancelled',
  outdated: 'Out of date',
  reset: 'Reset',
}

export function standingOf(plan: Plan, gate: GateId, policy: GatePolicy): Standing {
  const { status, last, was, skip } = plan.gates[gate]
  if (status === 'running' || status === 'overridden') return { kind: status, label: STATUS_LABELS[status] }
  if (justificationOf(plan, gate, 'pending')) return { kind: 'awaiting-approval', label: 'Waiting for approval' }
  if (status === 'skipped')
    return { kind: status, label: STATUS_LABELS[status] + (skip?.imported ? ' (imported)' : '') }
  if (status !== 'checked')
    return { kind: 'due', label: STATUS_LABELS[status] + (was ? ` (was ${was.toLowerCase()})` : '') }
  const confidence = last?.confidence ?? 'LOW'
  if (blockOf(plan, gate, policy)) return { kind: 'blocked', label: last?.timedOut ? 'Blocked (timed out)' : 'Blocked' }
  return { kind: confidence, label: CONFIDENCE_NAMES[confidence] }
}

/** The gate's last justification, if it was rejected or voided and the gate still holds the plan. */
export function lapsedJustification(plan: Plan, gate: GateId, policy: GatePolicy): Justification | null {
  const last = plan.justifications.findLast((each) => each.gate === gate)
  return (last?.status === 'rejected' || last?.status === 'void') && !isSettled(plan, gate, policy) ? last : null
}
