import { z } from 'zod'
import { findSubject, subjectSchema, type Subject } from '@/lib/engine/comments/subject'
import { idSchema, requiredText } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { changeComments, dismissMentions, requireThread, storeMentions } from '@/lib/server/comments/change-comments'
import type { Transaction } from '@/lib/server/database/client'
import type { CommentThread } from '@/lib/server/database/generated/client'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

function startThread(tx: Transaction, plan: Plan, id: string, subject: Subject): Promise<CommentThread> {
  const found = findSubject(plan, subject)
  if (!found)
    refuse('not_found', `This ${subject.kind} is not saved yet, or was removed. Try again, or comment on the plan.`)
  return tx.commentThread.create({
    data: { id, planId: plan.id, subjectKind: subject.kind, subjectId: subject.id, about: found.about },
  })
}

/** Starts a thread, which takes the comment's id, or replies in one. Sending a `commentId` again adds nothing. */
export const addComment = workspaceOperation({
  name: 'addComment',
  role: 'viewer',
  input: z.object({
    planId: idSchema,
    commentId: idSchema,
    to: z.union([subjectSchema, z.object({ threadId: idSchema })]),
    text: requiredText('A comment'),
  }),
  workspaceOf: byPlan,
  run: (call, { planId, commentId: id, to, text }) =>
    changeComments(call, planId, async (tx, locked) => {
      const { caller } = call
      const sent = await tx.comment.findUnique({ where: { id } })
      if (sent?.authorId === caller.id && sent.text === text) return null
      if (sent ?? (await tx.commentThread.findUnique({ where: { id } }))) {
        refuse('conflict', 'An earlier try of this comment arrived. Edit that one, or send this as another.')
      }
      const thread =
        'threadId' in to ? await requireThread(tx, planId, to.threadId) : await startThread(tx, locked.plan, id, to)
      // A reply answers the mentions of its author, and would go unseen in a resolved thread.
      await dismissMentions(tx, thread, caller.id)
      await tx.commentThread.update({ where: { id: thread.id }, data: { resolvedBy: null } })
      const comment = await tx.comment.create({
        data: { id, threadId: thread.id, authorId: caller.id, authorName: caller.name, text },
      })
      await storeMentions(tx, locked, comment, thread.about)
      return { type: 'comment.added', summary: `commented on “${thread.about}”` }
    }),
})
