import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

const MOST_SHOWN = 100

/** A plan's latest events, newest first. The audit log has them all. */
export const readPlanHistory = workspaceOperation({
  name: 'readPlanHistory',
  role: 'viewer',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  async run({ db }, { planId }) {
    const events = await db.auditEvent.findMany({
      where: { planId, revision: { not: null } },
      orderBy: { revision: 'desc' },
      take: MOST_SHOWN,
      select: { revision: true, at: true, actorName: true, summary: true },
    })
    return events.map((event) => ({ ...event, at: event.at.toISOString() }))
  },
})
