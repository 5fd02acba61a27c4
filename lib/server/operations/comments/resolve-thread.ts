import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { changeComments, dismissMentions, requireThread } from '@/lib/server/comments/change-comments'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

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
