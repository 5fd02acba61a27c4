import { changedPathsOf } from '@/lib/engine/collisions/footprint'
import type { GatePolicy } from '@/lib/engine/gates/gate'
import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommandContext } from '@/lib/engine/plan/turn'
import { guardedPathFinder } from './guarded-paths'
import type { PathRule } from './path-rule'
import type { SignOff } from './review'

export type SignOffRules = Pick<
  CommandContext,
  'policy' | 'approvers' | 'approverIds' | 'adminIds' | 'allowSelfApproval'
>

export interface TouchedRule {
  rule: PathRule
  /** The first of the plan's paths that it guards. */
  path: string
}

/** What one rule asks of one plan. */
export interface Need extends TouchedRule {
  /** Any one of them meets it. Null when any member but the author does. */
  signers: Person[] | null
  /** Why others sign in place of the rule's members: one of those wrote the plan, or none can sign any more. */
  standIn: 'author' | 'gone' | null
  metBy: Person | null
}

export function touchedRules(plan: Plan, { pathRules = [] }: GatePolicy): TouchedRule[] {
  if (pathRules.length === 0) return []
  const firstGuardedBy = guardedPathFinder(changedPathsOf(plan))
  return pathRules.flatMap((rule) => {
    const path = firstGuardedBy(rule.paths)
    return path === undefined ? [] : { rule, path }
  })
}

/** The sign-offs that the plan has as it stands, the earliest first. They may not be all that it needs. */
export function signOffsOf({ reviewing: { signOff, otherSignOffs = [] } }: Pick<Plan, 'reviewing'>): SignOff[] {
  return signOff?.isVoid === false ? [...otherSignOffs, signOff] : otherSignOffs
}

/** A rule never locks a plan for good, and never lets its author through alone. */
function signersOf({ createdBy }: Plan, { members }: PathRule, rules: SignOffRules): Pick<Need, 'signers' | 'standIn'> {
  const mayAct = ({ id }: Person): boolean => rules.allowSelfApproval || id !== createdBy.id
  const named = rules.approvers.filter(({ id }) => members.some((member) => member.id === id))
  if (named.some(mayAct)) return { signers: named.filter(mayAct), standIn: null }
  if (named.length > 0) return { signers: null, standIn: 'author' }
  const admins = rules.approvers.filter((person) => rules.adminIds.includes(person.id) && mayAct(person))
  return { signers: admins.length > 0 ? admins : null, standIn: 'gone' }
}

export function needsOf(plan: Plan, rules: SignOffRules): Need[] {
  const signed = signOffsOf(plan).map(({ by }) => by)
  return touchedRules(plan, rules.policy).map(({ rule, path }) => {
    const { signers, standIn } = signersOf(plan, rule, rules)
    // A sign-off outlasts its signer's leaving.
    const counts = ({ id }: Person): boolean => [...rule.members, ...(signers ?? signed)].some((each) => each.id === id)
    return { rule, path, signers, standIn, metBy: signed.find(counts) ?? null }
  })
}

/** The people whose sign-off is lacking. Empty when it names nobody, or nothing is lacking. */
export function awaitedSigners(plan: Plan, rules: SignOffRules): Person[] {
  const awaited = new Set(needsOf(plan, rules).flatMap(({ signers, metBy }) => (metBy ? [] : (signers ?? []))))
  return rules.approvers.filter((person) => awaited.has(person))
}
