import { z } from 'zod'
import { GATE_RULES } from '@/lib/engine/gates/gate'
import { makeDue } from '@/lib/engine/gates/reopen'
import { startRun } from '@/lib/engine/gates/runs'
import { blockOf, firstOpenGate, gatesInReach, isSettled, startsByItself } from '@/lib/engine/gates/standing'
import { refuse } from '@/lib/engine/refusal'
import { holdForSignOff } from '@/lib/engine/reviews/sign-off'
import { isRedrafting, requestDraft } from './drafts'
import { carriesOn } from './pace'
import { pauseReasons } from './pause-reasons'
import { ARTIFACT_OF, PHASE_NAMES, phaseAfter, PHASES } from './phases'
import { record, recordAutomatic, type Handlers, type Turn } from './turn'
import { lacksOf } from './verify'

export const advanceCommandSchemas = [
  z.object({
    type: z.literal('advance'),
    /** The phase that the person was looking at, so that two clicks never move two phases. */
    from: z.enum(PHASES),
    /** Also run the gates that wait for a person: those not run, and those blocked. */
    rerun: z.boolean().default(false),
  }),
] as const

export function requestAdvance({ plan }: Turn): void {
  const lacks = lacksOf(plan)
  if (lacks.length > 0) refuse('invalid', lacks.map(({ message }) => message).join(' '))
  plan.advancing = true
}

export const advanceHandlers: Handlers<typeof advanceCommandSchemas> = {
  advance(turn, { from, rerun }) {
    const { plan, policy } = turn
    if (from !== plan.phase)
      refuse('stale', `The plan is now at ${PHASE_NAMES[plan.phase]}. Have a look before moving on.`)
    for (const gate of rerun ? gatesInReach(plan) : []) {
      if (!isSettled(plan, gate, policy) && plan.gates[gate].status !== 'running') makeDue(turn, gate, 'pending')
    }
    requestAdvance(turn)
    const gate = firstOpenGate(plan, policy)
    if (!gate || plan.gates[gate].status === 'running' || startsByItself(plan, gate, policy)) return
    const block = blockOf(plan, gate, policy)
    refuse(
      'conflict',
      block
        ? `The ${GATE_RULES[gate].name} did not pass. ${block} Mend the plan and check again, or ask a teammate to approve an override.`
        : `The ${GATE_RULES[gate].name} has not been run on the plan as it stands. Run it first.`,
    )
  },
}

/** Takes a plan that is asked to advance as far as its gates allow. This is the only way into a later phase. */
export function proceed(turn: Turn): void {
  const { plan, policy } = turn
  if (!plan.advancing || isRedrafting(plan)) return
  const gate = firstOpenGate(plan, policy)
  if (gate && plan.gates[gate].status === 'running') return
  if (gate && startsByItself(plan, gate, policy)) {
    startRun(turn, gate)
    return
  }

  plan.advancing = false
  if (gate || plan.phase === 'complete' || lacksOf(plan).length > 0) return
  const from = plan.phase
  if (from === 'deliver') plan.baselineCommit ??= plan.gates.deliver.last?.commit ?? plan.drafting.delivery.commit
  // A checkpoint that is already on show has just been answered.
  const reasons = plan.checkpoint ? [] : pauseReasons(plan, from)
  if (reasons.length > 0) {
    plan.checkpoint = { reasons }
    recordAutomatic(turn, 'plan.paused', `paused after the ${GATE_RULES[from].name}. ${reasons.join(' ')}`, {
      phase: from,
      reasons,
    })
    return
  }
  if (from === 'deliver' && holdForSignOff(turn)) return
  const to = phaseAfter(from)
  plan.phase = to
  plan.checkpoint = null
  record(turn, 'plan.advanced', `moved the plan from ${PHASE_NAMES[from]} to ${PHASE_NAMES[to]}`, { from, to })
  if (to !== 'complete' && plan[ARTIFACT_OF[to]] === null) {
    requestDraft(turn, ARTIFACT_OF[to])
  } else if (carriesOn(plan)) {
    plan.advancing = true
    proceed(turn)
  }
}
