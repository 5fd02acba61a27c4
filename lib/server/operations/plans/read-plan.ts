import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { loadPlanByKey } from '@/lib/server/plans/load-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'

export const readPlan = workspaceOperation({
  name: 'readPlan',
  role: 'viewer',
  input: z.object({ workspace: z.string(), key: idSchema }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { key }) {
    const { plan, repositoryId: id } = (await loadPlanByKey(db, workspaceId, key)) ?? notFound()
    const [repository, rules] = await Promise.all([
      db.repository.findUniqueOrThrow({
        where: { id },
        select: { id: true, name: true, branch: true, headCommit: true },
      }),
      rulesOf(db, id),
    ])
    return { plan, repository, rules }
  },
})
