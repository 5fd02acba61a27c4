import type { Person } from '@/lib/engine/plan/person'
import type { Plan } from '@/lib/engine/plan/plan'
import type { CommandContext } from '@/lib/engine/plan/turn'

/** In the inbox's order: what holds a plan up comes first. */
export const INBOX_KINDS = [
  'justification',
  'lapsed-justification',
  'sign-off',
  'decision',
  'review',
  'question',
  'proposed-work',
  'repository-edit',
  'handed-back',
  'mention',
  'assignment',
  'ownership',
] as const
export type InboxKind = (typeof INBOX_KINDS)[number]

export const INBOX_KIND_NAMES: Record<InboxKind, string> = {
  justification: 'Override request',
  'lapsed-justification': 'Override not granted',
  'sign-off': 'Sign-off',
  decision: 'Decision',
  review: 'Review',
  question: 'Question',
  'proposed-work': 'Proposed work',
  'repository-edit': 'Repository edit',
  'handed-back': 'Handed back',
  mention: 'Mention',
  assignment: 'Assignment',
  ownership: 'New owner',
}

/** These only tell someone something, so they can be put away without an answer. */
export function isDismissible(kind: InboxKind): boolean {
  return ['lapsed-justification', 'handed-back', 'mention', 'assignment', 'ownership'].includes(kind)
}

/**
 * Named people, or whoever may approve when the inbox is read. `lastResort` is asked only if nobody else could be.
 * Where a workspace allows self-approval, nobody is left out.
 */
export type Audience = string[] | { anyMemberBut: string[]; lastResort?: string }

/** Something that waits on someone. */
export interface InboxItem {
  kind: InboxKind
  /** Unique within its plan and kind. A new id is a new inbox item, which webhooks announce. */
  id: string
  on: Audience
  /** Null when Groundplan itself asks. */
  by: Person | null
  /** A sentence without its subject, such as "asked to override the Final check". */
  summary: string
}

export type InboxRules = Omit<CommandContext, 'now' | 'newId' | 'actor'>

/** All that one feature makes wait in an open plan. It runs with every decision, so it must be cheap. */
export type InboxSource = (plan: Plan, rules: InboxRules) => InboxItem[]

/** The plan's owner and those who work on it, or any member once none of them may decide. */
export function peopleOnPlan({ people, ownerId }: Plan, { approverIds }: Pick<InboxRules, 'approverIds'>): Audience {
  const involved = [...new Set([...people.map(({ id }) => id), ownerId ?? ''])].filter((id) => approverIds.includes(id))
  return involved.length > 0 ? involved : { anyMemberBut: [] }
}

export function peopleAsked(
  on: Audience,
  { approverIds, allowSelfApproval }: Pick<InboxRules, 'approverIds' | 'allowSelfApproval'>,
): string[] {
  if (Array.isArray(on)) return on
  if (allowSelfApproval) return approverIds
  const allowed = approverIds.filter((id) => !on.anyMemberBut.includes(id))
  const preferred = allowed.filter((id) => id !== on.lastResort)
  return preferred.length > 0 ? preferred : allowed
}

/** Names an inbox item within its workspace, as in the inbox's URL. */
export function itemName(planKey: string, { kind, id }: Pick<InboxItem, 'kind' | 'id'>): string {
  return `${planKey}.${kind}.${id}`
}
