import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { idSchema, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { endpoint, type ApiCall } from '@/lib/server/api/endpoint'
import { pageOf, pagingFields } from '@/lib/server/api/paging'
import { taskField, taskNamed } from '@/lib/server/api/plan-commands'
import { loadPlan, planField } from '@/lib/server/api/plan-calls'
import { commentShape, commentsShape, type CommentShape } from '@/lib/server/api/shapes'
import { addComment, readThreads } from '@/lib/server/comments/comments'
import { notFound } from '@/lib/server/core/authorize'

async function commentsOn(call: ApiCall, key: string): Promise<CommentShape[]> {
  const threads = await readThreads.perform(call, { workspace: call.workspace, key })
  return threads.flatMap(({ id: thread, about, resolvedBy, comments }) =>
    comments.map(({ id, author, text, at }) => ({
      id,
      thread,
      about,
      resolved: resolvedBy !== null,
      author: author.name,
      text,
      at,
    })),
  )
}

export const commentEndpoints = [
  endpoint({
    name: 'list_comments',
    method: 'GET',
    path: '/plans/{plan}/comments',
    scope: 'read',
    description: 'Lists the comments on a plan and its tasks, oldest first.',
    fields: { plan: planField, ...pagingFields },
    output: commentsShape,
    async run(call, { plan: key, ...paging }) {
      const { plan } = await loadPlan(call, key)
      return pageOf(await commentsOn(call, plan.key), ({ at, id }) => `${at} ${id}`, paging)
    },
  }),
  endpoint({
    name: 'add_comment',
    method: 'POST',
    path: '/plans/{plan}/comments',
    scope: 'comment',
    creates: true,
    description: 'Comments on a plan or a task, or replies in a thread. “@Name” puts it in that teammate’s inbox.',
    fields: {
      plan: planField,
      text: requiredText('A comment').describe('Markdown.'),
      task: taskField.optional(),
      thread: idSchema.optional().describe('The thread to reply in.'),
    },
    output: commentShape,
    async run(call, { plan: key, text, task, thread }) {
      if (task && thread) refuse('invalid', 'Name a task or a thread, not both.', { field: 'task' })
      const { plan } = await loadPlan(call, key)
      const subject = task ? { kind: 'task' as const, id: taskNamed(plan, task).id } : WHOLE_PLAN
      const commentId = call.idempotencyKey
      await addComment.perform(call, { planId: plan.id, commentId, to: thread ? { threadId: thread } : subject, text })
      return (await commentsOn(call, key)).find(({ id }) => id === commentId) ?? notFound()
    },
  }),
]
