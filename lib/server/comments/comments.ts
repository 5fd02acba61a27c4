import { z } from 'zod'
import { findSubject, subjectSchema, type Subject } from '@/lib/engine/comments/subject'
import { idSchema, requiredText } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import type { Transaction } from '@/lib/server/core/database/client'
import { byPlan, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import type { CommentThread } from '@/lib/server/core/database/generated/client'
import { changeComments, dismissMentions, requireOwnComment, requireThread, storeMentions } from './change-comments'

export const readThreads = workspaceOperation({
  name: 'readThreads',
  role: 'viewer',
  input: z.object({ workspace: z.string(), key: idSchema }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { key }) {
    const threads = await db.commentThread.findMany({
      where: { plan: { workspaceId, key } },
      orderBy: { createdAt: 'asc' },
      include: { comments: { orderBy: { createdAt: 'asc' } } },
    })
    return threads.map(({ id, subjectKind, subjectId, about, resolvedBy, comments }) => ({
      id,
      subject: { kind: subjectKind as Subject['kind'], id: subjectId },
      about,
      resolvedBy,
      comments: comments.map((comment) => ({
        id: comment.id,
        author: { id: comment.authorId, name: comment.authorName },
        text: comment.text,
        at: comment.createdAt.toISOString(),
        edited: comment.editedAt !== null,
      })),
    }))
  },
})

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

export const editComment = workspaceOperation({
  name: 'editComment',
  role: 'viewer',
  input: z.object({ planId: idSchema, commentId: idSchema, text: requiredText('A comment') }),
  workspaceOf: byPlan,
  run: (call, { planId, commentId: id, text }) =>
    changeComments(call, planId, async (tx, locked) => {
      const { thread, text: before } = await requireOwnComment(tx, call.caller, planId, id)
      if (text === before) return null
      const comment = await tx.comment.update({ where: { id }, data: { text, editedAt: new Date() } })
      await storeMentions(tx, locked, comment, thread.about)
      return { type: 'comment.edited', summary: `edited their comment on “${thread.about}”` }
    }),
})

/** Replies stay. A thread goes with its last comment. */
export const deleteComment = workspaceOperation({
  name: 'deleteComment',
  role: 'viewer',
  input: z.object({ planId: idSchema, commentId: idSchema }),
  workspaceOf: byPlan,
  run: (call, { planId, commentId: id }) =>
    changeComments(call, planId, async (tx) => {
      const { thread } = await requireOwnComment(tx, call.caller, planId, id)
      await tx.comment.delete({ where: { id } })
      await tx.inboxItem.deleteMany({ where: { planId, kind: 'mention', itemId: id } })
      await tx.commentThread.deleteMany({ where: { id: thread.id, comments: { none: {} } } })
      return { type: 'comment.deleted', summary: `deleted their comment on “${thread.about}”` }
    }),
})

/** Resolves or reopens. */
export const resolveThread = workspaceOperation({
  name: 'resolveThread',
  role: 'viewer',
  input: z.object({ planId: idSchema, threadId: idSchema, resolved: z.boolean() }),
  workspaceOf: byPlan,
  run: (call, { planId, threadId, resolved }) =>
    changeComments(call, planId, async (tx) => {
      const thread = await requireThread(tx, planId, threadId)
      if (resolved === (thread.resolvedBy !== null)) return null
      await tx.commentThread.update({
        where: { id: threadId },
        data: { resolvedBy: resolved ? call.caller.name : null },
      })
      if (resolved) await dismissMentions(tx, thread)
      const verb = resolved ? 'resolved' : 'reopened'
      return { type: `comment.${verb}`, summary: `${verb} a thread on “${thread.about}”` }
    }),
})
