import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { changeComments, requireOwnComment } from '@/lib/server/comments/change-comments'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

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
      await tx.inboxItem.deleteMany({ where: { planId, kind: 'mention', waitId: id } })
      await tx.commentThread.deleteMany({ where: { id: thread.id, comments: { none: {} } } })
      return { type: 'comment.deleted', summary: `deleted their comment on “${thread.about}”` }
    }),
})
