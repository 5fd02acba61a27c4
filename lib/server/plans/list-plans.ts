import { z } from 'zod'
import { WORK_STATES, type WorkState } from '@/lib/engine/board/columns'
import { ownerOf } from '@/lib/engine/board/owner'
import { PLAN_PRIORITIES, priorityAt, rankOf } from '@/lib/engine/board/priority'
import { targetDateSchema } from '@/lib/engine/board/target-date'
import { idSchema } from '@/lib/engine/limits'
import { PHASES, type Phase } from '@/lib/engine/plan/phases'
import type { PlanStatus } from '@/lib/engine/plan/plan'
import { keyIn, pageFrom, pagingFields } from '@/lib/server/api/paging'
import { ownerField, ownerIdNamed } from '@/lib/server/api/plan-triage'
import { planStatusSchema } from '@/lib/server/api/shapes'
import { byPlan, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { approvalRulesOf } from '@/lib/server/inbox/approval-rules'

export const planFilters = {
  status: planStatusSchema.optional(),
  phase: z.enum(PHASES).optional(),
  column: z.enum(WORK_STATES).optional(),
  owner: ownerField.optional().describe('A member’s name, or “me”.'),
  priority: z.enum(PLAN_PRIORITIES).optional(),
  dueBy: targetDateSchema.optional().describe('Only plans whose target date is this day or earlier.'),
  ...pagingFields,
}

/** Newest first, by key, which never changes: a plan that is edited meanwhile stays on its page. */
export const listPlans = workspaceOperation({
  name: 'listPlans',
  role: 'viewer',
  input: z.object({ workspace: z.string(), repositoryId: idSchema.optional(), ...planFilters }),
  workspaceOf: bySlug,
  async run(
    { db, workspaceId, caller },
    { repositoryId, status, phase, column, owner, priority, dueBy, cursor, limit },
  ) {
    const { approvers } = await approvalRulesOf(db, workspaceId)
    const repository = { select: { id: true, name: true } }
    const rows = await db.plan.findMany({
      where: {
        workspaceId,
        repositoryId,
        status,
        phase,
        workState: column,
        ownerId: owner === undefined ? undefined : ownerIdNamed(owner, approvers, caller),
        priority: priority && rankOf(priority),
        targetDate: dueBy && { lte: dueBy },
        key: { lt: keyIn(cursor) },
      },
      orderBy: { key: 'desc' },
      take: limit + 1,
      select: {
        key: true,
        title: true,
        status: true,
        phase: true,
        workState: true,
        ownerId: true,
        priority: true,
        targetDate: true,
        updatedAt: true,
        repository,
      },
    })
    const plans = rows.map((row) => ({
      ...row,
      status: row.status as PlanStatus,
      phase: row.phase as Phase,
      workState: row.workState as WorkState,
      owner: ownerOf(row, approvers),
      priority: priorityAt(row.priority),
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
