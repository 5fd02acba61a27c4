import { z } from 'zod'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { idSchema } from '@/lib/engine/limits'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byPlan } from '@/lib/server/operations/workspace-of'

export const readEvidence = workspaceOperation({
  name: 'readEvidence',
  role: 'viewer',
  input: z.object({ planId: idSchema, runId: idSchema }),
  workspaceOf: byPlan,
  async run({ db }, { planId, runId }) {
    const run = (await db.groundingRun.findFirst({ where: { id: runId, planId } })) ?? notFound()
    return maskQuotations(run.evidence as unknown as Evidence)
  },
})
