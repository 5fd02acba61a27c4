import { z } from 'zod'
import type { GateId } from '@/lib/engine/gates/gate'
import { ARTIFACT_OF, PHASE_NAMES, PHASES, type Phase } from '@/lib/engine/plan/phases'
import { record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { faultRecord, type Fault } from './fault'
import { recordFault } from './record-fault'

const RETRIES_PER_PHASE = 2
const WARNINGS_ON_SHOW = 10

export type Problem = Pick<Fault, 'step' | 'kind' | 'trigger'>

/** The phase that a plan which stopped in this one can resume from. */
export function lastGoodPhase(phase: GateId): GateId | null {
  const earlier = PHASES[PHASES.indexOf(phase) - 1]
  return earlier === undefined || earlier === 'complete' ? null : earlier
}

/** Records a warning, and keeps it on the plan until someone dismisses it. */
export function warn(turn: Turn, warning: Omit<Fault, 'outcome'>): void {
  const { faults } = turn.plan
  const fault: Fault = { ...warning, outcome: 'recovered' }
  recordFault(turn, fault)
  const others = faults.warnings.filter(({ trigger }) => trigger !== fault.trigger)
  faults.warnings = [...others, faultRecord(fault, turn.now)].slice(-WARNINGS_ON_SHOW)
}

/** Uses up an automatic retry, if one is left: one for each error, and two for each phase. */
export function takeRetry({ plan: { faults } }: Turn, phase: Phase, trigger: string): boolean {
  const used = faults.retried.filter((retry) => retry.phase === phase)
  if (used.length >= RETRIES_PER_PHASE || used.some((retry) => retry.trigger === trigger)) return false
  faults.retried.push({ phase, trigger })
  return true
}

/** A person's attempt starts with all of the phase's retries. */
export function restoreRetries({ plan: { faults } }: Turn, phase: Phase): void {
  faults.retried = faults.retried.filter((retry) => retry.phase !== phase)
}

/** Marks the phase's artifact as failed. The plan waits there for a person. */
export function stopPhase(turn: Turn, phase: GateId, problem: Problem): void {
  const { plan } = turn
  const kind = ARTIFACT_OF[phase]
  const retries = plan.faults.retried.filter((retry) => retry.phase === phase).length
  const recovery = retries === 0 ? null : `Groundplan tried again ${retries === 1 ? 'once' : 'twice'}, then stopped.`
  const earlier = lastGoodPhase(phase)
  const suggestion = earlier ? `Try again, or resume from ${PHASE_NAMES[earlier]}.` : 'Try again.'
  const failure = [problem.trigger, recovery].filter(Boolean).join(' ')
  plan.drafting[kind] = { ...plan.drafting[kind], jobId: null, failure }
  plan.advancing = false
  plan.faults.warnings = plan.faults.warnings.filter(({ trigger }) => trigger !== problem.trigger)
  restoreRetries(turn, phase)
  recordFault(turn, { ...problem, phase, recovery, outcome: 'terminated', suggestion })
}

export const faultCommandSchemas = [z.object({ type: z.literal('dismissWarning'), trigger: z.string() })] as const

export const faultHandlers: Handlers<typeof faultCommandSchemas> = {
  dismissWarning(turn, { trigger }) {
    const { faults } = turn.plan
    if (!faults.warnings.some((warning) => warning.trigger === trigger)) return
    faults.warnings = faults.warnings.filter((warning) => warning.trigger !== trigger)
    record(turn, 'plan.warning-dismissed', 'dismissed a warning', { trigger })
  },
}
