import { RISK_LEVELS } from '@/lib/engine/artifacts/research'
import { assessRisk } from '@/lib/engine/assessment/risk'
import { changedPathsOf } from '@/lib/engine/collisions/footprint'
import type { ApprovalRules } from '@/lib/engine/gates/approval'
import type { GatePolicy } from '@/lib/engine/gates/gate'
import { firstOpenGate } from '@/lib/engine/gates/standing'
import { isUntouched } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'
import { recordAutomatic, type Turn } from '@/lib/engine/plan/turn'
import { refuse } from '@/lib/engine/refusal'
import { sameJson } from '@/lib/engine/same-json'
import { listOf } from '@/lib/text/wording'
import { changedSince, seenOf } from './seen'
import { awaitedSigners, needsOf, signOffsOf, touchedRules, type SignOffRules } from './signers'

/** Why any member's sign-off is required of this plan, or null. Dismissing a risk area is no way round it. */
export function whyAnySignOff(plan: Plan, { signOff: rule = 'never' }: GatePolicy): string | null {
  if (rule === 'never') return null
  if (rule === 'always') return 'This repository requires a sign-off of every plan.'
  const { level, judged } = assessRisk(plan.research, plan.design)
  const reaches = (risk: typeof level): boolean => RISK_LEVELS.indexOf(risk) >= RISK_LEVELS.indexOf(rule)
  const required = `This repository requires a sign-off from ${rule.toLowerCase()} risk up`
  if (reaches(level)) return `${required}, and the risk is ${level.toLowerCase()}.`
  return reaches(judged) ? `${required}, and the evidence puts the risk at ${judged.toLowerCase()}.` : null
}

/** Why the repository requires a sign-off of this plan, or null. */
export function whySignOff(plan: Plan, policy: GatePolicy): string | null {
  const paths = [...new Set(touchedRules(plan, policy).map(({ path }) => path))]
  const ofPaths = paths.length > 0 && `This repository requires a named member’s sign-off for ${listOf(paths)}.`
  return [whyAnySignOff(plan, policy), ofPaths].filter(Boolean).join(' ') || null
}

export function lacksSignOff(plan: Plan, rules: SignOffRules): boolean {
  if (needsOf(plan, rules).some(({ metBy }) => metBy === null)) return true
  return signOffsOf(plan).length === 0 && whyAnySignOff(plan, rules.policy) !== null
}

export function whyCannotSignOff(plan: Plan, personId: string, rules: SignOffRules): string | null {
  const { createdBy } = plan
  const { approverIds, allowSelfApproval } = rules
  if (!approverIds.includes(personId)) return 'A viewer cannot sign off a plan. Ask a member to look at it.'
  const awaited = awaitedSigners(plan, rules)
  if (awaited.length > 0 && !awaited.some(({ id }) => id === personId)) {
    const own = signOffsOf(plan).some(({ by }) => by.id === personId) ? 'You have signed it off. ' : ''
    return `${own}Only ${listOf(awaited.map(({ name }) => name))} can give the sign-off that it waits for.`
  }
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
  if (!lacksSignOff(turn.plan, turn)) {
    completeSignOff(turn.plan)
    return false
  }
  if (reviewing.signOffDue) return true
  // One that was enough before still counts, but no longer completes the plan's.
  if (reviewing.signOff?.isVoid === false)
    Object.assign(reviewing, { otherSignOffs: signOffsOf(turn.plan), signOff: null })
  reviewing.signOffDue = { id: turn.newId(), returned: false }
  recordAutomatic(
    turn,
    'sign-off.required',
    `held the plan for a sign-off. ${whySignOff(turn.plan, turn.policy) ?? ''}`,
  )
  noteAwaited(turn)
  return true
}

/** Kept in the plan, so that inboxes change when the rules, the roles or the sign-offs do. */
function noteAwaited(turn: Turn): void {
  const { signOffDue } = turn.plan.reviewing
  if (!signOffDue) return
  const awaited = awaitedSigners(turn.plan, turn)
  if (awaited.length === 0) delete signOffDue.awaited
  else signOffDue.awaited = awaited
}

/** For a plan that lacks none: its latest sign-off, if it has any, is the one that completed it. */
export function completeSignOff({ reviewing }: Plan): void {
  if (reviewing.signOff?.isVoid === false) return
  reviewing.signOff = reviewing.otherSignOffs?.pop() ?? reviewing.signOff
  if (reviewing.otherSignOffs?.length === 0) delete reviewing.otherSignOffs
}

function refuseWork({ plan, events }: Turn, before: Plan): void {
  const isWork =
    (plan.status === 'done' && before.status !== 'done') ||
    events.some(({ type }) => type === 'tasks.created' || type === 'tasks.resliced')
  if (isWork) refuse('conflict', 'The plan waits for its sign-off. Once a teammate has given it, the work can go on.')
}

export function voidSignOff(turn: Turn): void {
  const { reviewing } = turn.plan
  const signers = signOffsOf(turn.plan).map(({ by }) => `${by.name}’s`)
  if (signers.length === 0) return
  if (reviewing.signOff) reviewing.signOff.isVoid = true
  delete reviewing.otherSignOffs
  recordAutomatic(turn, 'sign-off.voided', `ended ${listOf(signers)} sign-off: the plan has changed`)
}

/** What was signed off is no longer what the plan is. */
export function reopenSignOff(turn: Turn): void {
  voidSignOff(turn)
  if (turn.plan.phase === 'complete') holdForSignOff(turn)
}

function followEdit(turn: Turn, before: Plan, isSlicing: boolean): void {
  const { plan } = turn
  const { reviews } = plan.reviewing
  if ((reviews.length === 0 && plan.phase !== 'complete') || isUntouched(before, plan)) return
  const [old, now] = [seenOf(before), seenOf(plan)]
  if (isSlicing) {
    // Slicing splits oversized criteria by itself, which says the same in more lines.
    for (const { seen } of [...reviews, ...signOffsOf(plan)]) if (seen.design === old.design) seen.design = now.design
    return
  }
  if (changedSince(old, now).length > 0) reopenSignOff(turn)
}

/** A task's own paths are in no artifact, so a change of them would pass for no edit. */
function followTaskPaths(turn: Turn, before: Plan): void {
  const { plan, policy } = turn
  if (plan.phase !== 'complete' || !policy.pathRules?.length) return
  if (sameJson(changedPathsOf(before), changedPathsOf(plan))) return
  const known = touchedRules(before, policy).map(({ rule }) => rule)
  if (touchedRules(plan, policy).some(({ rule }) => !known.includes(rule))) holdForSignOff(turn)
}

/** Follows every command, so that no edit, slicing or ending can get past the sign-off. Tasks obey `holdOnWork`. */
export function upholdSignOff(turn: Turn, before: Plan, inputType: string): void {
  const { plan, policy, actor } = turn
  followEdit(turn, before, inputType === 'createTasks')
  followTaskPaths(turn, before)
  const { reviewing, phase } = plan
  if (phase === 'complete' && !reviewing.signOffDue) return
  const isLacking = lacksSignOff(plan, turn)
  // After a revisit a plan has tasks without being in Complete, and may not have been held yet.
  if (actor && isLacking && (before.reviewing.signOffDue || phase !== 'complete')) refuseWork(turn, before)
  if (!reviewing.signOffDue) return
  if (phase !== 'complete' && (phase !== 'deliver' || firstOpenGate(plan, policy))) {
    reviewing.signOffDue = null
  } else if (isLacking) {
    noteAwaited(turn)
  } else {
    completeSignOff(plan)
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
