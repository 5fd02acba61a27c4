import { findMentions } from '@/lib/engine/comments/mentions'
import type { InboxItem } from '@/lib/engine/inbox/inbox-item'
import type { Person } from '@/lib/engine/plan/person'
import { refuse } from '@/lib/engine/refusal'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import { notFound } from '@/lib/server/core/authorize'
import type { Transaction } from '@/lib/server/core/database/client'
import type { Comment, CommentThread } from '@/lib/server/core/database/generated/client'
import type { WorkspaceCall } from '@/lib/server/core/operation'
import { replaceInboxItems } from '@/lib/server/inbox/store-items'
import { announce } from '@/lib/server/live/announce'
import { peopleIn } from '@/lib/server/members/people-in'
import { lockPlan, type LockedPlan } from '@/lib/server/plans/change-plan'

/** Null when there was nothing to do. */
type Change = { type: string; summary: string } | null

/** Comments take the plan's lock, but are no part of its state: they raise no revision and reopen no gate. */
export function changeComments(
  { caller, workspaceId, transaction }: WorkspaceCall,
  planId: string,
  change: (tx: Transaction, locked: LockedPlan) => Promise<Change>,
): Promise<void> {
  return transaction(async (tx) => {
    const locked = (await lockPlan(tx, planId)) ?? notFound()
    const done = await change(tx, locked)
    if (!done) return
    const planKey = locked.plan.key
    await recordAuditEvent(tx, { workspaceId, actor: caller, ...done, plan: { id: planId, key: planKey } })
    await announce(tx, { topic: 'plan', workspaceId, planKey, touched: ['comments', 'inbox'] })
  })
}

export async function requireThread(tx: Transaction, planId: string, id: string): Promise<CommentThread> {
  const thread = await tx.commentThread.findFirst({ where: { id, planId } })
  return thread ?? refuse('not_found', 'This thread was deleted. Start a new one.')
}

export async function requireOwnComment(
  tx: Transaction,
  caller: Person,
  planId: string,
  id: string,
): Promise<Comment & { thread: CommentThread }> {
  const comment = await tx.comment.findFirst({ where: { id, thread: { planId } }, include: { thread: true } })
  if (!comment) refuse('not_found', 'This comment was deleted.')
  if (comment.authorId !== caller.id) refuse('forbidden', 'Only its author can change or delete a comment.')
  return comment
}

/** Puts a comment in the inboxes of the members that its text mentions, and of nobody else. */
export async function storeMentions(
  tx: Transaction,
  locked: LockedPlan,
  { id, text, authorId, authorName }: Comment,
  about: string,
): Promise<void> {
  const members = await peopleIn(tx, { id: locked.workspaceId })
  const mentioned = findMentions(text, members).flatMap(({ people }) => people.map((person) => person.id))
  const wait: InboxItem = {
    kind: 'mention',
    id,
    on: mentioned.filter((personId) => personId !== authorId),
    by: { id: authorId, name: authorName },
    summary: `commented on “${about}”`,
  }
  await replaceInboxItems(tx, locked, ({ kind, itemId }) => kind === 'mention' && itemId === id, [wait])
}

/** Takes a thread's mentions out of one person's inbox, or out of everyone's. */
export async function dismissMentions(tx: Transaction, thread: CommentThread, personId?: string): Promise<void> {
  const comments = await tx.comment.findMany({ where: { threadId: thread.id }, select: { id: true } })
  await tx.inboxItem.updateMany({
    where: { planId: thread.planId, kind: 'mention', itemId: { in: comments.map(({ id }) => id) }, personId },
    data: { dismissed: true },
  })
}
