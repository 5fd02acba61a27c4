import { z } from 'zod'
import { difference } from '@/lib/engine/history/difference'
import { idSchema } from '@/lib/engine/limits'
import { contentAt, revisionSchema } from '@/lib/server/history/content-at'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'
import { loadPlan } from '@/lib/server/plans/load-plan'

/** What changed between two revisions. Without `to`, up to the plan as it stands. */
export const compareRevisions = workspaceOperation({
  name: 'compareRevisions',
  role: 'viewer',
  input: z.object({ planId: idSchema, from: revisionSchema, to: revisionSchema.optional() }),
  workspaceOf: byPlan,
  async run({ db }, { planId, from, to }) {
    const { plan } = (await loadPlan(db, planId)) ?? notFound()
    return difference(await contentAt(db, plan, from), await contentAt(db, plan, to ?? plan.revision))
  },
})
