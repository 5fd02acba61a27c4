import { randomUUID } from 'node:crypto'
import { z } from 'zod'
import { findSubject } from '@/lib/engine/comments/subject'
import { idSchema, LIMITS, typedText } from '@/lib/engine/limits'
import type { Change, Suggestion } from '@/lib/engine/llm/suggestion'
import { obstacleTo, presentText } from '@/lib/engine/llm/suggestion-text'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import type { Transaction } from '@/lib/server/core/database/client'
import { storable } from '@/lib/server/core/database/storable'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { changePlan, type LockedPlan } from '@/lib/server/plans/change-plan'
import { changeRequests, requestInput, requireRequest } from './change-requests'

/** It becomes the person's comment. Any mention in it reaches nobody's inbox. */
async function postCritique(
  tx: Transaction,
  { plan, workspaceId }: LockedPlan,
  { subject, role, text }: Extract<Change, { kind: 'critique' }>,
  { caller, model }: { caller: Person; model: string },
): Promise<void> {
  const { about } = findSubject(plan, subject) ?? refuse('not_found', 'What it is about is no longer in the plan.')
  const id = randomUUID()
  const marked = `From the model ${model}, as ${role}:\n\n${text}`
  await tx.commentThread.create({
    data: { id, planId: plan.id, subjectKind: subject.kind, subjectId: subject.id, about },
  })
  await tx.comment.create({ data: { id, threadId: id, authorId: caller.id, authorName: caller.name, text: marked } })
  const summary = `commented on “${about}”, as the model ${model} proposed`
  await recordAuditEvent(tx, {
    workspaceId,
    actor: caller,
    type: 'comment.added',
    summary,
    details: { model },
    plan: { id: plan.id, key: plan.key },
  })
}

function acceptedDependents(suggestions: Suggestion[], of: Change): string[] {
  if (of.kind !== 'unit' || !of.isNew) return []
  return suggestions.flatMap(({ change, outcome }) =>
    outcome?.accepted && change.kind === 'unit' && change.unit.dependsOn.some(({ id }) => id === of.unit.id)
      ? [change.unit.id]
      : [],
  )
}

export const settleSuggestion = workspaceOperation({
  name: 'settleSuggestion',
  role: 'member',
  input: requestInput.extend({
    suggestionId: idSchema,
    /** Null dismisses it. `seen` is what the person saw it against, so that nobody replaces an edit unseen. */
    accept: z
      .object({ seen: z.string().max(LIMITS.artifactBytes), answer: typedText('An answer').default('') })
      .nullable(),
  }),
  workspaceOf: byPlan,
  run: (call, { planId, requestId, suggestionId, accept }) =>
    changeRequests(call, planId, async (tx, locked) => {
      const { caller } = call
      const { plan } = locked
      if (plan.status !== 'open') refuse('conflict', `This plan is ${plan.status}. Reopen it to change it.`)
      const { suggestions, recipient } = await requireRequest(tx, planId, requestId)
      const suggestion =
        suggestions.find(({ id }) => id === suggestionId) ?? refuse('not_found', 'The model made no such suggestion.')
      if (suggestion.outcome) refuse('stale', `${suggestion.outcome.by} has already decided on this suggestion.`)
      if (accept) {
        const { change, checks } = suggestion
        const { model } = recipient
        const obstacle = obstacleTo(plan, change)
        if (obstacle) refuse('conflict', obstacle)
        if (accept.seen !== presentText(plan, change)) {
          refuse('stale', 'Someone has just changed what this is about. Read it again first.')
        }
        if (change.kind === 'critique') await postCritique(tx, locked, change, { caller, model })
        else {
          const more = { checks, model, answer: accept.answer, neededBy: acceptedDependents(suggestions, change) }
          await changePlan(tx, locked, { type: 'suggestionAccepted', change, ...more }, caller)
        }
      }
      suggestion.outcome = { accepted: accept !== null, by: caller.name }
      await tx.modelRequest.updateMany({ where: { id: requestId }, data: { suggestions: storable(suggestions) } })
    }),
})
