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
    const [rows, planned] = await Promise.all([
      db.repository.findMany({ where: { workspaceId }, orderBy: { createdAt: 'asc' } }),
      // The order makes PostgreSQL take one entry of an index, where it might scan for a match.
      db.$queryRaw<{ id: string }[]>`
        SELECT id FROM "Repository" own, LATERAL (
          SELECT FROM "Plan" WHERE "repositoryId" = own.id ORDER BY status LIMIT 1
        ) one WHERE "workspaceId" = ${workspaceId}`,
    ])
    const withPlans = new Set(planned.map(({ id }) => id))
    return rows.map((row) => repositoryView(row, withPlans.has(row.id)))
  },
})
