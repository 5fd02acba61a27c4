import { recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import { GATE_RULES, GATES, type Gate, type GateId, type Justification } from './gate'
import { subjectHash } from './subject'

export function stoodAt({ status, last, was }: Gate): Gate['was'] {
  if (status === 'checked') return last?.confidence ?? null
  return status === 'skipped' || status === 'overridden' ? status : was
}

export function makeDue(turn: Turn, gate: GateId, status: 'pending' | 'cancelled' | 'outdated' | 'reset'): void {
  const state = turn.plan.gates[gate]
  turn.plan.gates[gate] = { status, hash: null, run: null, last: state.last, was: stoodAt(state), skip: null }
  turn.plan.advancing = false
  turn.plan.checkpoint = null
}

export function voidJustifications(
  turn: Turn,
  because: string,
  isVoided: (justification: Justification) => boolean,
): void {
  for (const justification of turn.plan.justifications) {
    const isLive = justification.status === 'pending' || justification.status === 'approved'
    if (!isLive || !isVoided(justification)) continue
    justification.status = 'void'
    recordAutomatic(
      turn,
      'justification.voided',
      `ended ${justification.author.name}’s override of the ${GATE_RULES[justification.gate].name}: ${because}`,
      {
        justificationId: justification.id,
        gate: justification.gate,
      },
    )
  }
}

/** Makes due every gate whose subject has changed. It follows every command, so that no edit can get past it. */
export function reopenOutdatedGates(turn: Turn): void {
  for (const gate of GATES) {
    const hash = subjectHash(turn.plan, gate)
    const checkedHash = turn.plan.gates[gate].hash
    if (checkedHash !== null && checkedHash !== hash) {
      makeDue(turn, gate, 'outdated')
      recordAutomatic(turn, 'gate.outdated', `made the ${GATE_RULES[gate].name} due again after an edit`, { gate })
    }
    voidJustifications(turn, 'the plan has changed', (candidate) => candidate.gate === gate && candidate.hash !== hash)
  }
}
