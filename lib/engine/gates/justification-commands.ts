import { z } from 'zod'
import { idSchema, isBlank, requiredText, typedText } from '@/lib/engine/limits'
import { personActing, record, type Handlers, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { whyCannotDecide } from './approval'
import { enforcementOf, GATE_RULES, GATES, type Justification } from './gate'
import { requireCheckable } from './gate-commands'
import { isSettled, justificationOf } from './standing'
import { subjectHash } from './subject'

export const justificationCommandSchemas = [
  z.object({ type: z.literal('justify'), gate: z.enum(GATES), reason: requiredText('A reason') }),
  z.object({ type: z.literal('withdrawJustification'), justificationId: idSchema }),
  z.object({
    type: z.literal('decideJustification'),
    justificationId: idSchema,
    approve: z.boolean(),
    comment: typedText('A comment'),
    /** What the approver saw: the plan's hash, and its last result if it has one. */
    hash: z.string(),
    runId: idSchema.nullable(),
  }),
] as const

function pendingJustification({ plan }: Turn, id: string): Justification {
  const justification = plan.justifications.find((candidate) => candidate.id === id)
  if (!justification) refuse('not_found', 'This plan has no such override request.')
  const { status, decision } = justification
  if (status === 'void') refuse('stale', 'This override request no longer applies: the plan or its check has changed.')
  if (status !== 'pending') refuse('stale', `This was already ${status}${decision ? ` by ${decision.by.name}` : ''}.`)
  return justification
}

export const justificationHandlers: Handlers<typeof justificationCommandSchemas> = {
  justify(turn, { gate, reason }) {
    const { plan, policy } = turn
    requireCheckable(turn, gate)
    if (enforcementOf(gate, policy) !== 'mandatory') {
      refuse('conflict', 'This check does not have to pass, so you can skip it without anyone’s approval.')
    }
    if (isSettled(plan, gate, policy))
      refuse('conflict', 'This check has already passed, so there is nothing to override.')
    if (justificationOf(plan, gate, 'pending')) {
      refuse('conflict', 'An override request already waits for approval. Its author can withdraw it.')
    }
    const id = turn.newId()
    const hash = subjectHash(plan, gate)
    plan.justifications.push({
      id,
      gate,
      reason,
      hash,
      author: personActing(turn),
      at: turn.now,
      status: 'pending',
      decision: null,
    })
    record(turn, 'justification.requested', `asked to override the ${GATE_RULES[gate].name}`, {
      justificationId: id,
      gate,
      reason,
      hash,
    })
  },

  withdrawJustification(turn, { justificationId }) {
    const justification = pendingJustification(turn, justificationId)
    if (justification.author.id !== personActing(turn).id)
      refuse('forbidden', 'Only its author can withdraw an override request.')
    justification.status = 'withdrawn'
    record(turn, 'justification.withdrawn', 'withdrew their override request', {
      justificationId,
      gate: justification.gate,
    })
  },

  decideJustification(turn, { justificationId, approve, comment, hash, runId }) {
    const { plan } = turn
    const by = personActing(turn)
    const justification = pendingJustification(turn, justificationId)
    const { gate, author, reason } = justification
    const obstacle = whyCannotDecide(plan, justification, by.id, turn)
    if (obstacle) refuse('forbidden', obstacle)
    if (hash !== justification.hash || runId !== (plan.gates[gate].last?.runId ?? null)) {
      refuse('stale', 'The evidence has changed since you opened this. Read the new result, then decide.')
    }
    if (!approve && isBlank(comment))
      refuse('invalid', 'Say why you reject it, so that its author knows what to do next.')

    const selfApproved = approve && by.id === author.id
    justification.status = approve ? 'approved' : 'rejected'
    justification.decision = { by, at: turn.now, comment, runId, selfApproved }
    record(
      turn,
      `justification.${justification.status}`,
      `${selfApproved ? 'self-approved their' : `${justification.status} ${author.name}’s`} override of the ${GATE_RULES[gate].name}`,
      { justificationId, gate, reason, author: author.name, comment, hash, runId, selfApproved },
    )
    if (!approve) return
    plan.gates[gate] = { ...plan.gates[gate], status: 'overridden', hash, run: null, was: null, skip: null }
    // Moving on is what the author asked for.
    if (gate === plan.phase) plan.advancing = true
  },
}
