import { z } from 'zod'
import { idSchema, requiredText } from '@/lib/engine/limits'
import { changeComments, requireOwnComment, storeMentions } from '@/lib/server/comments/change-comments'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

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
