import { z } from 'zod'
import { mentionWarnings } from '@/lib/engine/comments/mentions'
import { WHOLE_PLAN } from '@/lib/engine/comments/subject'
import { idSchema, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { endpoint, type ApiCall } from '@/lib/server/api/endpoint'
import { pageOf, pagingFields } from '@/lib/server/api/paging'
import { taskField, taskNamed } from '@/lib/server/api/plan-commands'
import { loadPlan, planField } from '@/lib/server/api/plan-calls'
import { named, pageShape, texts, time } from '@/lib/server/api/shapes'
import { addComment, readThreads, resolveThread } from '@/lib/server/comments/comments'
import { notFound } from '@/lib/server/core/authorize'
import { peopleIn } from '@/lib/server/members/people-in'

const commentShape = named(
  'Comment',
  z.object({
    id: z.string(),
    thread: z.string(),
    about: z.string(),
    resolved: z.boolean(),
    author: z.string(),
    text: z.string(),
    at: time,
    warnings: texts.optional().describe('From add_comment: each “@Name” that reached nobody, and why.'),
  }),
)
type CommentShape = z.output<typeof commentShape>
const commentsShape = pageShape('CommentPage', commentShape)

async function commentsOn(call: ApiCall, key: string, subjectId?: string): Promise<CommentShape[]> {
  const threads = await readThreads.perform(call, { workspace: call.workspace, key })
  return threads
    .filter(({ subject }) => subjectId === undefined || subject.id === subjectId)
    .flatMap(({ id: thread, about, resolvedBy, comments }) =>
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
    description:
      'Lists the comments on a plan and its tasks, oldest first. Answer one with add_comment and its thread.',
    fields: {
      plan: planField,
      status: z.enum(['open', 'resolved']).optional().describe('Only the threads that are.'),
      task: taskField.optional().describe('Only the threads on this task.'),
      ...pagingFields,
    },
    output: commentsShape,
    async run(call, { plan: key, status, task, ...paging }) {
      const { plan } = await loadPlan(call, key)
      const all = await commentsOn(call, plan.key, task === undefined ? undefined : taskNamed(plan, task).id)
      const wanted = all.filter(({ resolved }) => status === undefined || resolved === (status === 'resolved'))
      return pageOf(wanted, ({ at, id }) => `${at} ${id}`, paging)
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
      resolve: z.boolean().optional().describe('Resolves the thread, once you have done what it asks.'),
    },
    output: commentShape,
    async run(call, { plan: key, text, task, thread, resolve }) {
      if (task && thread) refuse('invalid', 'Name a task or a thread, not both.', { field: 'task' })
      const { plan } = await loadPlan(call, key)
      const subject = task ? { kind: 'task' as const, id: taskNamed(plan, task).id } : WHOLE_PLAN
      const commentId = call.idempotencyKey
      await addComment.perform(call, { planId: plan.id, commentId, to: thread ? { threadId: thread } : subject, text })
      if (resolve) await resolveThread.perform(call, { planId: plan.id, threadId: thread ?? commentId, resolved: true })
      const comment = (await commentsOn(call, key)).find(({ id }) => id === commentId) ?? notFound()
      const warnings = mentionWarnings(text, await peopleIn(call.db, { slug: call.workspace }))
      return warnings.length > 0 ? { ...comment, warnings } : comment
    },
  }),
]
