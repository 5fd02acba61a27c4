import { z } from 'zod'
import { contentOf } from '@/lib/engine/history/content'
import { difference } from '@/lib/engine/history/difference'
import { restoredContent } from '@/lib/engine/history/restore'
import { idSchema } from '@/lib/engine/limits'
import { contentAt, revisionSchema } from '@/lib/server/history/content-at'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'
import { loadPlan } from '@/lib/server/plans/load-plan'

/** What restoring a revision would change in the plan as it stands. */
export const previewRestore = workspaceOperation({
  name: 'previewRestore',
  role: 'viewer',
  input: z.object({ planId: idSchema, revision: revisionSchema }),
  workspaceOf: byPlan,
  async run({ db }, { planId, revision }) {
    const { plan } = (await loadPlan(db, planId)) ?? notFound()
    const now = contentOf(plan)
    return difference(now, restoredContent(now, await contentAt(db, plan, revision)))
  },
})
