import type { Plan } from '@/lib/engine/plan/plan'
import type { CommandContext } from '@/lib/engine/plan/turn'
import type { Justification } from './gate'

export type ApprovalRules = Pick<CommandContext, 'approverIds' | 'allowSelfApproval'>

/** Why this person may not decide on a justification, or null if they may. */
export function whyCannotDecide(
  plan: Pick<Plan, 'createdBy'>,
  { author }: Justification,
  personId: string,
  { approverIds, allowSelfApproval }: ApprovalRules,
): string | null {
  if (!approverIds.includes(personId)) return 'A viewer cannot approve an override. Ask a member to look at it.'
  if (allowSelfApproval) return null
  if (personId === author.id) return 'You cannot approve your own override. A teammate must decide on it.'
  const aThirdMemberCould = approverIds.some((id) => id !== author.id && id !== plan.createdBy.id)
  return personId === plan.createdBy.id && aThirdMemberCould
    ? 'You created this plan, so another teammate must decide on the override.'
    : null
}
