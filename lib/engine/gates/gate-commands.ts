import { z } from 'zod'
import { idSchema, typedText } from '@/lib/engine/limits'
import { requestAdvance } from '@/lib/engine/plan/advance'
import { ARTIFACT_NAMES, ARTIFACT_OF, PHASE_NAMES } from '@/lib/engine/plan/phases'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { missingNames } from '@/lib/engine/tasks/unit-problems'
import { enforcementOf, GATE_RULES, GATES, type GateId } from './gate'
import { makeDue, voidJustifications } from './reopen'
import { startRun } from './runs'
import { gatesInReach, isSettled } from './standing'
import { subjectHash } from './subject'

const gateSchema = z.enum(GATES)

export const gateCommandSchemas = [
  z.object({ type: z.literal('runGate'), gate: gateSchema }),
  z.object({
    type: z.literal('cancelRun'),
    gate: gateSchema,
    /** The run that the person saw, so that a late or repeated request stops no other. */
    runId: idSchema.optional(),
  }),
  z.object({ type: z.literal('skipGate'), gate: gateSchema, reason: typedText('A reason').default('') }),
  z.object({ type: z.literal('revisit'), phase: gateSchema }),
] as const

function requireReached({ plan }: Turn, phase: GateId): void {
  if (!gatesInReach(plan).includes(phase)) refuse('conflict', `The plan has not reached ${PHASE_NAMES[phase]} yet.`)
}

export function requireCheckable(turn: Turn, gate: GateId): void {
  requireReached(turn, gate)
  const kind = ARTIFACT_OF[gate]
  if (!turn.plan[kind]) refuse('conflict', `There is no ${ARTIFACT_NAMES[kind]} to check yet. Wait for its draft.`)
  const unnamed = kind === 'design' || kind === 'delivery' ? missingNames(turn.plan.design?.units ?? []) : []
  if (unnamed.length > 0) refuse('invalid', unnamed.join(' '))
}

export const gateHandlers: Handlers<typeof gateCommandSchemas> = {
  runGate(turn, { gate }) {
    requireCheckable(turn, gate)
    const { status } = turn.plan.gates[gate]
    if (status === 'overridden') {
      refuse('conflict', `This check was overridden. Go back to ${PHASE_NAMES[gate]} to run it again.`)
    }
    if (status !== 'running') startRun(turn, gate)
  },

  cancelRun(turn, { gate, runId }) {
    const { run } = turn.plan.gates[gate]
    if (!run || (runId ?? run.id) !== run.id) refuse('conflict', 'The check has already ended.')
    makeDue(turn, gate, 'cancelled')
    record(turn, 'gate.cancelled', `cancelled the ${GATE_RULES[gate].name}`, { gate })
  },

  skipGate(turn, { gate, reason }) {
    const { plan, policy } = turn
    requireCheckable(turn, gate)
    const enforcement = enforcementOf(gate, policy)
    if (enforcement === 'mandatory') {
      refuse('conflict', 'This check must pass, so it cannot be skipped. Ask a teammate to approve an override.')
    }
    if (isSettled(plan, gate, policy)) refuse('conflict', 'This check has already passed, so there is nothing to skip.')
    const skip = { by: personActing(turn), at: turn.now }
    plan.gates[gate] = {
      ...plan.gates[gate],
      status: 'skipped',
      hash: subjectHash(plan, gate),
      run: null,
      was: null,
      skip,
    }
    record(turn, 'gate.skipped', `skipped the ${GATE_RULES[gate].name}`, {
      gate,
      enforcement,
      reason,
    })
    if (gate === plan.phase) requestAdvance(turn)
  },

  revisit(turn, { phase }) {
    const { plan } = turn
    requireReached(turn, phase)
    const reset = GATES.slice(GATES.indexOf(phase))
    for (const gate of reset) if (plan.gates[gate].status !== 'pending') makeDue(turn, gate, 'reset')
    record(turn, 'plan.revisited', `went back to ${PHASE_NAMES[phase]} and reset its check and the later ones`, {
      from: plan.phase,
      to: phase,
    })
    voidJustifications(turn, 'its check was reset', (justification) => reset.includes(justification.gate))
    plan.phase = phase
    plan.advancing = false
  },
}
