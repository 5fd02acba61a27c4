import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { keyIn, pageFrom, pagingFields } from '@/lib/server/api/paging'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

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
