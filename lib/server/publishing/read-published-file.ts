import { z } from 'zod'
import type { PublishedFile } from '@/lib/engine/import/published-file'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'

/** Whether the board stands behind a file with exactly this content. The best of its publishes counts. */
export const readPublishedFile = workspaceOperation({
  name: 'readPublishedFile',
  role: 'viewer',
  input: z.object({
    workspace: z.string(),
    hash: z.string().regex(/^[\da-f]{64}$/, 'Give the SHA-256 of the file’s text, in lower-case hexadecimal.'),
  }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { hash }): Promise<PublishedFile> {
    const file = await db.publishedFile.findFirst({
      where: { hash, plan: { workspaceId } },
      orderBy: [{ gatePassed: 'desc' }, { hasOtherEdits: 'asc' }],
      select: { gatePassed: true, hasOtherEdits: true, plan: { select: { key: true } } },
    })
    if (!file) return { status: 'unknown', plan: null }
    const status = !file.gatePassed ? 'not-passed' : file.hasOtherEdits ? 'edited' : 'approved'
    return { status, plan: file.plan.key }
  },
})
