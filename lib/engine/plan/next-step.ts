import type { GateId, GatePolicy, Justification } from '@/lib/engine/gates/gate'
import { blockOf, firstOpenGate, justificationOf, startsByItself } from '@/lib/engine/gates/standing'
import { ARTIFACT_OF, type ArtifactKind } from './phases'
import type { Plan } from './plan'
import { lacksOf, type Lack } from './verify'

/** The one thing that a plan waits for. */
export type NextStep =
  | { step: 'ended' }
  | { step: 'drafting'; kind: ArtifactKind }
  | { step: 'draft-failed'; kind: ArtifactKind; failure: string }
  | { step: 'lacking'; lacks: Lack[] }
  | { step: 'ready'; gate: GateId | null }
  | { step: 'running'; gate: GateId }
  | { step: 'not-run'; gate: GateId }
  | { step: 'blocked'; gate: GateId; block: string }
  | { step: 'awaiting-approval'; gate: GateId; justification: Justification }
  | { step: 'checkpoint'; reasons: string[] }
  | { step: 'sign-off'; returned: boolean }
  | { step: 'tasks' }

export function nextStep(plan: Plan, policy: GatePolicy): NextStep {
  if (plan.status !== 'open') return { step: 'ended' }
  const kind = plan.phase === 'complete' ? null : ARTIFACT_OF[plan.phase]
  if (kind && plan[kind] === null) {
    const { failure } = plan.drafting[kind]
    return failure === null ? { step: 'drafting', kind } : { step: 'draft-failed', kind, failure }
  }
  const gate = firstOpenGate(plan, policy)
  if (gate) {
    if (plan.gates[gate].status === 'running') return { step: 'running', gate }
    const justification = justificationOf(plan, gate, 'pending')
    if (justification) return { step: 'awaiting-approval', gate, justification }
  }
  const lacks = lacksOf(plan)
  if (lacks.length > 0) return { step: 'lacking', lacks }
  if (gate && !startsByItself(plan, gate, policy)) {
    const block = blockOf(plan, gate, policy)
    return block ? { step: 'blocked', gate, block } : { step: 'not-run', gate }
  }
  const { signOffDue } = plan.reviewing
  if (!gate && signOffDue) return { step: 'sign-off', returned: signOffDue.returned }
  if (!gate && plan.checkpoint) return { step: 'checkpoint', reasons: plan.checkpoint.reasons }
  return !gate && plan.phase === 'complete' ? { step: 'tasks' } : { step: 'ready', gate }
}
