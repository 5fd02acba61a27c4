import { ownershipItems } from '@/lib/engine/board/owner'
import { GATE_RULES, GATES } from '@/lib/engine/gates/gate'
import { lapsedJustification } from '@/lib/engine/gates/standing'
import type { Plan } from '@/lib/engine/plan/plan'
import { reviewItems } from '@/lib/engine/reviews/review-items'
import { waitingWork } from '@/lib/engine/tasks/proposed-work'
import { isFinished, liveTasks } from '@/lib/engine/tasks/task'
import { countOf, shortened } from '@/lib/text/wording'
import { handedBackItems } from './hand-back'
import { peopleOnPlan, type InboxItem, type InboxRules, type InboxSource } from './inbox-item'

/** One item for the whole proposal. */
export function decisionItems(plan: Plan, rules: InboxRules): InboxItem[] {
  const open = plan.engineering?.decisions.filter(({ verdict }) => !verdict).length ?? 0
  if (open === 0) return []
  return [
    {
      kind: 'decision',
      id: 'proposal',
      on: peopleOnPlan(plan, rules),
      by: null,
      summary: `put up ${countOf(open, 'engineering decision')} for approval`,
    },
  ]
}

export function justificationItems(plan: Plan): InboxItem[] {
  return plan.justifications
    .filter(({ status }) => status === 'pending')
    .map(({ id, author, gate }) => ({
      kind: 'justification',
      id,
      on: { anyMemberBut: [author.id], lastResort: plan.createdBy.id },
      by: author,
      summary: `asked to override the ${GATE_RULES[gate].name}`,
    }))
}

/** A rejection is told to the author, and a voiding to whoever approved it too. */
function lapsedJustificationItems(plan: Plan, { policy }: InboxRules): InboxItem[] {
  return GATES.flatMap((gate) => lapsedJustification(plan, gate, policy) ?? []).map(
    ({ id, gate, author, status, decision }) => ({
      kind: 'lapsed-justification',
      id,
      on: status === 'void' && decision ? [author.id, decision.by.id] : [author.id],
      by: status === 'void' ? null : (decision?.by ?? null),
      summary: `${status === 'void' ? 'ended' : 'rejected'} ${author.name}’s override of the ${GATE_RULES[gate].name}`,
    }),
  )
}

export function questionItems({ interview }: Plan): InboxItem[] {
  return (interview?.deferred ?? []).flatMap(({ questionId, handed }): InboxItem[] =>
    handed
      ? [
          {
            kind: 'question',
            id: questionId,
            on: [handed.to.id],
            by: handed.by,
            summary: `asked ${handed.to.name} a question`,
          },
        ]
      : [],
  )
}

/** A task that someone else gave to a person is news to them until it is finished, or they put it away. */
export const assignmentItems: InboxSource = (plan) =>
  liveTasks(plan.tasks).flatMap(({ label, title, status, assignee, assignment }) =>
    assignee && assignment && assignment.by.id !== assignee.id && !isFinished(status)
      ? {
          kind: 'assignment' as const,
          id: assignment.id,
          on: [assignee.id],
          by: assignment.by,
          summary: `assigned ${label} to ${assignee.name}: ${title}`,
        }
      : [],
  )

const proposedWorkItems: InboxSource = (plan, rules) =>
  waitingWork(plan).map(({ id, by, criterion }) => ({
    kind: 'proposed-work',
    id,
    on: peopleOnPlan(plan, rules),
    by,
    summary: `proposed a criterion: ${shortened(criterion, 200)}`,
  }))

const SOURCES: InboxSource[] = [
  justificationItems,
  lapsedJustificationItems,
  reviewItems,
  decisionItems,
  questionItems,
  proposedWorkItems,
  assignmentItems,
  ownershipItems,
  handedBackItems,
]

/** All that a plan's state makes wait. Mentions come from comments, which are kept apart from it. */
export function inboxItemsOf(plan: Plan, rules: InboxRules): InboxItem[] {
  return plan.status === 'open' ? SOURCES.flatMap((source) => source(plan, rules)) : []
}
