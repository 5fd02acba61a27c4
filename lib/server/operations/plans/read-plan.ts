import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { planFromState } from '@/lib/server/plans/load-plan'
import { rulesOf } from '@/lib/server/plans/rules-of'

export const readPlan = workspaceOperation({
  name: 'readPlan',
  role: 'viewer',
  input: z.object({ workspace: z.string(), key: idSchema }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { key }) {
    const row = await db.plan.findUnique({
      where: { workspaceId_key: { workspaceId, key } },
      select: { state: true, repository: { select: { id: true, name: true, branch: true, headCommit: true } } },
    })
    if (!row) notFound()
    return { plan: planFromState(row.state), repository: row.repository, rules: await rulesOf(db, row.repository.id) }
  },
})
