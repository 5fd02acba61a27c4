import { z } from 'zod'
import type { Subject } from '@/lib/engine/comments/subject'
import { idSchema } from '@/lib/engine/limits'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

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
