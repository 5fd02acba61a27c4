import { z } from 'zod'
import { contentFromParts, contentOf, type Content } from '@/lib/engine/history/content'
import { difference } from '@/lib/engine/history/difference'
import { restoredContent } from '@/lib/engine/history/restore'
import { idSchema } from '@/lib/engine/limits'
import type { Plan } from '@/lib/engine/plan/plan'
import { refuse } from '@/lib/engine/refusal'
import { upgradeContent } from '@/lib/engine/upgrade/upgrade'
import { notFound } from '@/lib/server/core/authorize'
import type { Transaction } from '@/lib/server/core/database/client'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'
import { changePlan, lockPlan } from '@/lib/server/plans/change-plan'
import { loadPlan } from '@/lib/server/plans/load-plan'
import { FORMAT_PART } from './store-revision'

/** Every event has a revision, and few change the text. People count only those, as versions, from 1. */
async function versionAt(db: Transaction, planId: string, revision: number): Promise<number> {
  const [row] = await db.$queryRaw<{ count: number }[]>`
    SELECT count(DISTINCT revision)::int AS count FROM "PlanPart" WHERE "planId" = ${planId} AND revision <= ${revision}`
  return Math.max(1, row?.count ?? 0)
}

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
    const newest = await versionAt(db, planId, numbers[0] ?? plan.revision)
    const events = new Map(rows.map(({ revision, at, ...event }) => [revision, { ...event, at: at.toISOString() }]))
    return {
      revisions: numbers.slice(0, limit).map((revision, index) => ({
        revision,
        version: newest - index,
        previous: numbers[index + 1] ?? null,
        event: events.get(revision) ?? null,
      })),
      hasMore: numbers.length > limit,
    }
  },
})

const revisionSchema = z.int32('A revision is a whole number.').min(0, 'A revision cannot be negative.')

export async function contentAt(db: Transaction, plan: Plan, revision: number): Promise<Content> {
  if (revision === plan.revision) return contentOf(plan)
  if (revision > plan.revision) refuse('not_found', 'This plan has no such version. Choose one from its history.')
  const rows = await db.$queryRaw<{ part: string; json: string | null }[]>`
    SELECT DISTINCT ON (part) part, json FROM "PlanPart"
    WHERE "planId" = ${plan.id} AND revision <= ${revision} ORDER BY part DESC, revision DESC`
  if (rows.length === 0) {
    refuse('not_found', 'This plan’s text was not kept that far back. The audit log has the earlier edits.')
  }
  const parts = new Map(rows.flatMap(({ part, json }) => (json === null ? [] : [[part, json]])))
  return upgradeContent(contentFromParts(parts), Number(parts.get(FORMAT_PART) ?? 1))
}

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

/** Needs no idempotency key: restoring what the plan already says changes nothing. */
export const restoreRevision = workspaceOperation({
  name: 'restoreRevision',
  role: 'member',
  input: z.object({ planId: idSchema, revision: revisionSchema }),
  workspaceOf: byPlan,
  run: ({ caller, transaction }, { planId, revision }) =>
    transaction(async (tx) => {
      const locked = (await lockPlan(tx, planId)) ?? notFound()
      const content = await contentAt(tx, locked.plan, revision)
      const version = await versionAt(tx, planId, revision)
      const plan = await changePlan(tx, locked, { type: 'restored', revision, version, content }, caller)
      return { revision: plan.revision }
    }),
})
