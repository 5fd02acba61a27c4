import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { assessRisk } from '@/lib/engine/assessment/risk'
import type { ApprovalRules } from '@/lib/engine/gates/approval'
import type { GatePolicy } from '@/lib/engine/gates/gate'
import { firstOpenGate } from '@/lib/engine/gates/standing'
import { isUntouched } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'
import { recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { changedSince, seenOf } from './seen'

/** Why the repository requires a sign-off of this plan, or null. Dismissing a risk area is no way round it. */
export function whySignOff(plan: Plan, { signOff: rule = 'never' }: GatePolicy): string | null {
  if (rule === 'never') return null
  if (rule === 'always') return 'This repository requires a sign-off of every plan.'
  const { level, judged } = assessRisk(plan.research, plan.design)
  const reaches = (risk: typeof level): boolean => RISK_LEVELS.indexOf(risk) >= RISK_LEVELS.indexOf(rule)
  const required = `This repository requires a sign-off from ${rule} risk up`
  if (reaches(level)) return `${required}, and the risk is ${level}.`
  return reaches(judged) ? `${required}, and the evidence puts the risk at ${judged}.` : null
}

export function whyCannotSignOff(
  { createdBy }: Pick<Plan, 'createdBy'>,
  personId: string,
  { approverIds, allowSelfApproval }: ApprovalRules,
): string | null {
  if (!approverIds.includes(personId)) return 'A viewer cannot sign off a plan. Ask a member to look at it.'
  if (personId !== createdBy.id || allowSelfApproval) return null
  return approverIds.length > 1
    ? 'You wrote this plan, so a teammate must sign it off.'
    : 'You wrote this plan, and nobody else here can sign it off. Invite a member, or allow self-approval in the settings.'
}

/** An author's approval of their own plan tells nobody anything, unless a teammate asked for it. */
export function canApprove(
  { createdBy, reviewing }: Plan,
  personId: string,
  { allowSelfApproval }: ApprovalRules,
): boolean {
  return (
    personId !== createdBy.id ||
    allowSelfApproval ||
    reviewing.requests.some(({ reviewer }) => reviewer.id === personId)
  )
}

/** Whether the sign-off is all that holds the plan. While a gate is open, that comes first. */
export function awaitsSignOff(plan: Plan, policy: GatePolicy): boolean {
  return plan.reviewing.signOffDue !== null && firstOpenGate(plan, policy) === null
}

/** Holds the plan if it needs a sign-off that it does not have, and says whether it did. */
export function holdForSignOff(turn: Turn): boolean {
  const { reviewing } = turn.plan
  const why = whySignOff(turn.plan, turn.policy)
  if (why === null || reviewing.signOff?.isVoid === false) return false
  if (reviewing.signOffDue) return true
  reviewing.signOffDue = { id: turn.newId(), returned: false }
  recordAutomatic(turn, 'sign-off.required', `held the plan for a sign-off. ${why}`)
  return true
}

function refuseWork({ plan, events }: Turn, before: Plan): void {
  const isWork =
    (plan.status === 'done' && before.status !== 'done') ||
    events.some(({ type }) => type === 'tasks.created' || type === 'tasks.resliced')
  if (isWork) refuse('conflict', 'The plan waits for its sign-off. Once a teammate has given it, the work can go on.')
}

export function voidSignOff(turn: Turn): void {
  const { signOff } = turn.plan.reviewing
  if (signOff?.isVoid !== false) return
  signOff.isVoid = true
  recordAutomatic(turn, 'sign-off.voided', `ended ${signOff.by.name}’s sign-off: the plan has changed`)
}

/** What was signed off is no longer what the plan is. */
export function reopenSignOff(turn: Turn): void {
  voidSignOff(turn)
  if (turn.plan.phase === 'complete') holdForSignOff(turn)
}

function followEdit(turn: Turn, before: Plan, isSlicing: boolean): void {
  const { plan } = turn
  const { reviews, signOff } = plan.reviewing
  if ((reviews.length === 0 && plan.phase !== 'complete') || isUntouched(before, plan)) return
  const [old, now] = [seenOf(before), seenOf(plan)]
  if (isSlicing) {
    // Slicing splits oversized criteria by itself, which says the same in more lines.
    for (const { seen } of [...reviews, ...(signOff ? [signOff] : [])])
      if (seen.design === old.design) seen.design = now.design
    return
  }
  if (changedSince(old, now).length > 0) reopenSignOff(turn)
}

/** Follows every command, so that no edit, slicing or ending can get past the sign-off. Tasks obey `holdOnWork`. */
export function upholdSignOff(turn: Turn, before: Plan, inputType: string): void {
  const { plan, policy, actor } = turn
  followEdit(turn, before, inputType === 'createTasks')
  const { reviewing, phase } = plan
  const isLacking = reviewing.signOff?.isVoid !== false && whySignOff(plan, policy) !== null
  // After a revisit a plan has tasks without being in Complete, and may not have been held yet.
  if (actor && isLacking && (before.reviewing.signOffDue || phase !== 'complete')) refuseWork(turn, before)
  if (!reviewing.signOffDue) return
  if (phase !== 'complete' && (phase !== 'deliver' || firstOpenGate(plan, policy))) {
    reviewing.signOffDue = null
  } else if (!isLacking) {
    reviewing.signOffDue = null
    recordAutomatic(turn, 'sign-off.lifted', 'stopped waiting for a sign-off, which this plan no longer needs')
  }
}

/** Tells a waiting plan that its repository's policy has changed. What follows every command does the rest. */
export interface PolicyChanged {
  type: 'policyChanged'
}

export function policyChanged(): void {
  return undefined
}
