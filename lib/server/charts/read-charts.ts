import { z } from 'zod'
import { DAY_MS } from '@/lib/engine/board/target-date'
import {
  approvalTimes,
  spansOf,
  TIMED_EVENTS,
  type ApprovalTimes,
  type LoggedEvent,
} from '@/lib/engine/charts/approval-times'
import { periodSchema } from '@/lib/engine/charts/period'
import type { Database } from '@/lib/server/core/database/client'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'

interface OverrideRow {
  id: string
  name: string
  /** Those that changed in the period. */
  plans: number
  overrides: number
  selfApproved: number
  rejected: number
  skipped: number
}

interface MergedRow {
  id: string
  name: string
  inside: number
  /** It went outside, and someone then accepted its files into the plan. */
  accepted: number
  outside: number
}

/** A request can be older than the period, so each plan that changed in it is read from its start. */
async function timesSince(db: Database, workspaceId: string, since: Date): Promise<ApprovalTimes> {
  const events = await db.$queryRaw<LoggedEvent[]>`
    SELECT "planId", type, (extract(epoch FROM at) * 1000)::float8 AS at, "actorName",
      details - ARRAY['request', 'reason', 'note', 'comment'] AS details
    FROM "AuditEvent" WHERE "workspaceId" = ${workspaceId} AND type = ANY(${TIMED_EVENTS})
      AND "planId" IN (SELECT id FROM "Plan" WHERE "workspaceId" = ${workspaceId} AND "updatedAt" >= ${since})
    ORDER BY id`
  return approvalTimes(spansOf(events).filter(({ endedAt }) => endedAt >= since.getTime()))
}

function overridesSince(db: Database, workspaceId: string, since: Date): Promise<OverrideRow[]> {
  return db.$queryRaw`
    SELECT r.id, r.name, count(DISTINCT plan.id)::int AS plans,
      count(*) FILTER (WHERE type = 'justification.approved')::int AS overrides,
      count(*) FILTER (WHERE details @> '{"selfApproved": true}')::int AS "selfApproved",
      count(*) FILTER (WHERE type = 'justification.rejected')::int AS rejected,
      count(*) FILTER (WHERE type = 'gate.skipped')::int AS skipped
    FROM "Plan" plan JOIN "Repository" r ON r.id = plan."repositoryId"
    LEFT JOIN "AuditEvent" e ON e."workspaceId" = ${workspaceId} AND e."planId" = plan.id AND at >= ${since}
      AND type IN ('justification.approved', 'justification.rejected', 'gate.skipped')
    WHERE plan."workspaceId" = ${workspaceId} AND plan."updatedAt" >= ${since}
    GROUP BY r.id ORDER BY overrides DESC, r.name`
}

/** A commit that serves two plans counts once, under the plan that it kept to best. */
function mergedSince(db: Database, workspaceId: string, since: Date): Promise<MergedRow[]> {
  return db.$queryRaw`
    WITH accepted AS (
      SELECT DISTINCT "planId", details ->> 'commit' AS commit, details -> 'paths' AS paths FROM "AuditEvent"
      WHERE "workspaceId" = ${workspaceId} AND type = 'change.accepted'
    ), commits AS (
      SELECT plan."repositoryId", bool_or(NOT "isOutside") AS fits, bool_or(NOT "isOutside" AND paths IS NULL) AS kept
      FROM "MergedCommit" merged JOIN "Plan" plan ON plan.id = merged."planId" LEFT JOIN accepted USING ("planId", commit)
      WHERE plan."workspaceId" = ${workspaceId} AND "mergedAt" >= ${since}
      GROUP BY plan."repositoryId", commit
    )
    SELECT r.id, r.name, count(*) FILTER (WHERE kept)::int AS inside,
      count(*) FILTER (WHERE fits AND NOT kept)::int AS accepted, count(*) FILTER (WHERE NOT fits)::int AS outside
    FROM commits JOIN "Repository" r ON r.id = "repositoryId" GROUP BY r.id ORDER BY count(*) DESC, r.name`
}

/** From the audit log and from small rows, never from plans' states. Deleted plans are left out. */
export const readCharts = workspaceOperation({
  name: 'readCharts',
  role: 'viewer',
  input: z.object({ workspace: z.string(), period: periodSchema.default('all') }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { period }) {
    const since = new Date(period === 'all' ? 0 : Date.now() - Number(period) * DAY_MS)
    const [approvals, overrides, merged] = await Promise.all([
      timesSince(db, workspaceId, since),
      overridesSince(db, workspaceId, since),
      mergedSince(db, workspaceId, since),
    ])
    return { approvals, overrides, merged }
  },
})
