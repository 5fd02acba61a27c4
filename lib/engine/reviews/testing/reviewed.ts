import type { Plan } from '@/lib/engine/plan/plan'
import type { CommandContext } from '@/lib/engine/plan/turn'
import { seenOf } from '@/lib/engine/reviews/seen'
import { after, afterRun, makePlan, TEAMMATE } from '@/lib/engine/testing/make-plan'

export const ALWAYS: Partial<CommandContext> = { policy: { signOff: 'always' } }

export function reviewed(
  plan: Plan,
  verdict: 'approved' | 'changes' = 'approved',
  given: Partial<CommandContext> = {},
) {
  return after(plan, { type: 'review', verdict, note: 'Say how.', seen: seenOf(plan) }, { actor: TEAMMATE, ...given })
}

/** Asks to leave Deliver, and passes the gate. */
export function awaitingSignOff(plan = makePlan('deliver'), given = ALWAYS) {
  return afterRun(after(plan, { type: 'advance', from: 'deliver' }, given), {}, given)
}

export function signedOff(plan: Plan, given: Partial<CommandContext> = {}) {
  return after(plan, { type: 'signOff', seen: seenOf(plan) }, { ...ALWAYS, actor: TEAMMATE, ...given })
}
