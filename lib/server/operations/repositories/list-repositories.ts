import { z } from 'zod'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { repositoryView } from '@/lib/server/repositories/repository-view'

export const listRepositories = workspaceOperation({
  name: 'listRepositories',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const rows = await db.repository.findMany({
      where: { workspaceId },
      include: { _count: { select: { plans: true } } },
      orderBy: { createdAt: 'asc' },
    })
    return rows.map(repositoryView)
  },
})
