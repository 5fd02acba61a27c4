import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PHASES, type Phase } from '@/lib/engine/plan/phases'
import type { PlanStatus } from '@/lib/engine/plan/plan'
import { keyIn, pageFrom, pagingFields } from '@/lib/server/api/paging'
import { planStatusSchema } from '@/lib/server/api/shapes'
import { byPlan, bySlug, workspaceOperation } from '@/lib/server/core/operation'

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

export const eventFilters = {
  after: z.int32().min(0).default(0).describe('Only events after this revision.'),
  ...pagingFields,
}

/** Oldest first. Revisions have no gaps, so a reader who goes on from the last one misses nothing. */
export const listPlanEvents = workspaceOperation({
  name: 'listPlanEvents',
  role: 'viewer',
  input: z.object({ planId: idSchema, ...eventFilters }),
  workspaceOf: byPlan,
  async run({ db }, { planId, after, cursor, limit }) {
    const rows = await db.auditEvent.findMany({
      where: { planId, revision: { gt: Number(keyIn(cursor, /^\d{1,9}$/) ?? after) } },
      orderBy: { revision: 'asc' },
      take: limit + 1,
      select: { revision: true, type: true, actorName: true, summary: true, at: true },
    })
    const events = rows.map(({ revision, type, actorName, summary, at }) => ({
      revision: revision ?? 0,
      type,
      actor: actorName,
      summary,
      at: at.toISOString(),
    }))
    return pageFrom(events, ({ revision }) => String(revision), limit)
  },
})
