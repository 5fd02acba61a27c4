import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

/** The revisions that changed a plan's content, newest first. The oldest that is kept has no `previous`. */
export const listRevisions = workspaceOperation({
  name: 'listRevisions',
  role: 'viewer',
  input: z.object({ planId: idSchema, limit: z.int().min(1).max(10_000).default(100) }),
  workspaceOf: byPlan,
  async run({ db }, { planId, limit }) {
    const plan = (await db.plan.findUnique({ where: { id: planId }, select: { revision: true } })) ?? notFound()
    const kept = await db.planPart.groupBy({
      by: 'revision',
      where: { planId },
      orderBy: { revision: 'desc' },
      take: limit + 1,
    })
    const numbers = kept.length > 0 ? kept.map(({ revision }) => revision) : [plan.revision]
    const rows = await db.auditEvent.findMany({
      where: { planId, revision: { in: numbers } },
      select: { revision: true, at: true, actorName: true, summary: true },
    })
    const events = new Map(rows.map(({ revision, at, ...event }) => [revision, { ...event, at: at.toISOString() }]))
    return {
      revisions: numbers.slice(0, limit).map((revision, index) => ({
        revision,
        previous: numbers[index + 1] ?? null,
        event: events.get(revision) ?? null,
      })),
      hasMore: numbers.length > limit,
    }
  },
})
