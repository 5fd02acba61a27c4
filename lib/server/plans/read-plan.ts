import { z } from 'zod'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { idSchema } from '@/lib/engine/limits'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import { notFound } from '@/lib/server/core/authorize'
import { byPlan, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { headOf } from '@/lib/server/repositories/branches'
import { loadPlanByKey } from './load-plan'
import { rulesOf } from './rules-of'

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
    return { plan, repository, rules, targetHead: await headOf(db, repository, plan.targetBranch) }
  },
})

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
