import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PHASES, type Phase, type PlanStatus } from '@/lib/engine/plan/plan'
import { keyIn, pageFrom, pagingFields } from '@/lib/server/api/paging'
import { planStatusSchema } from '@/lib/server/api/shapes'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const planFilters = {
  status: planStatusSchema.optional(),
  phase: z.enum(PHASES).optional(),
  ...pagingFields,
}

/** Newest first, by key, which never changes: a plan that is edited meanwhile stays on its page. */
export const listPlans = workspaceOperation({
  name: 'listPlans',
  role: 'viewer',
  input: z.object({ workspace: z.string(), repositoryId: idSchema.optional(), ...planFilters }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { repositoryId, status, phase, cursor, limit }) {
    const repository = { select: { id: true, name: true } }
    const rows = await db.plan.findMany({
      where: { workspaceId, repositoryId, status, phase, key: { lt: keyIn(cursor) } },
      orderBy: { key: 'desc' },
      take: limit + 1,
      select: { key: true, title: true, status: true, phase: true, updatedAt: true, repository },
    })
    const plans = rows.map((row) => ({
      ...row,
      status: row.status as PlanStatus,
      phase: row.phase as Phase,
      updatedAt: row.updatedAt.toISOString(),
    }))
    return pageFrom(plans, ({ key }) => key, limit)
  },
})
