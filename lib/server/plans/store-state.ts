import { randomUUID } from 'node:crypto'
import { rankOf } from '@/lib/engine/board/priority'
import type { PlanChange } from '@/lib/engine/live/patch'
import type { Plan } from '@/lib/engine/plan/plan'
import type { PlanSummary } from '@/lib/engine/plan/summary'
import type { Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { storableJson } from '@/lib/server/core/database/storable'
import type { PlacedPlan } from './load-plan'

/** From this many tasks on, writing and reading the whole state is most of what a tick costs. */
export const WIDE_FROM_TASKS = 150
/** Every read applies these steps, so the state is written whole again once there are this many. */
export const MOST_STEPS_KEPT = 250
/** What can wait in `changes`. Queries read other parts from `state` itself. */
const PROGRESS = new Set<string | undefined>(['tasks', 'revision', 'updatedAt', 'people'])
const MOST_BYTES_APPENDED = 4_000

function heldAt({ updatedAt }: Plan, { waitsFor }: PlanSummary): string | null {
  return waitsFor?.urgent ? updatedAt : null
}

/** Sets the columns that follow from a summary. A plan that stays held up keeps the time at which that began. */
export function summaryColumns(plan: Plan, summary: PlanSummary): Prisma.Sql {
  const at = Prisma.sql`${heldAt(plan, summary)}::timestamptz`
  return Prisma.sql`"workState" = ${summary.workState},
    "heldSince" = CASE WHEN ${at} IS NOT NULL THEN coalesce("Plan"."heldSince", ${at}) END`
}

/** False when the stored state is not one that the change can be added to. */
async function append(
  tx: Transaction,
  plan: Plan,
  summary: PlanSummary,
  { from, patch }: PlanChange,
): Promise<boolean> {
  if (plan.tasks.length < WIDE_FROM_TASKS || !patch.every(({ path }) => PROGRESS.has(path[0]))) return false
  const steps = storableJson(patch)
  if (steps.length > MOST_BYTES_APPENDED) return false
  const updated = await tx.$executeRaw`
    UPDATE "Plan" SET "updatedAt" = ${plan.updatedAt}::timestamptz, revision = ${plan.revision},
      changes = changes || ${steps}::jsonb, ${summaryColumns(plan, summary)},
      summary = ${storableJson(summary)}::jsonb || jsonb_build_object('version', summary -> 'version')
    WHERE id = ${plan.id} AND revision = ${from} AND starts_with("stateId", ${`${plan.formatVersion}:`})
      AND jsonb_array_length(changes) < ${MOST_STEPS_KEPT}`
  return updated > 0
}

/** Writes the plan's row: for progress on a wide plan only the change, and otherwise the whole state. */
export async function storeState(
  tx: Transaction,
  { plan, workspaceId, repositoryId }: PlacedPlan,
  summary: PlanSummary,
  change: PlanChange | undefined,
): Promise<void> {
  if (change && (await append(tx, plan, summary, change))) return
  const { id, key, revision, title, phase, status, ownerId, priority, targetDate, createdAt, updatedAt } = plan
  const stateId = plan.tasks.length < WIDE_FROM_TASKS ? null : `${plan.formatVersion}:${randomUUID()}`
  // An older summary keeps its version until `refreshListings` has redone all that goes with it.
  await tx.$executeRaw`
    INSERT INTO "Plan" (id, key, "workspaceId", "repositoryId", "createdAt", "updatedAt", revision, title, phase, status, state, "stateId", summary,
      "workState", "heldSince", "ownerId", priority, "targetDate")
    VALUES (${id}, ${key}, ${workspaceId}, ${repositoryId}, ${createdAt}::timestamptz, ${updatedAt}::timestamptz, ${revision}, ${title}, ${phase}, ${status}, ${storableJson(plan)}::jsonb, ${stateId}, ${storableJson(summary)}::jsonb,
      ${summary.workState}, ${heldAt(plan, summary)}::timestamptz, ${ownerId}, ${rankOf(priority)}, ${targetDate})
    ON CONFLICT (id) DO UPDATE SET ("updatedAt", revision, title, phase, status, state, "stateId", changes, summary) =
      (EXCLUDED."updatedAt", EXCLUDED.revision, EXCLUDED.title, EXCLUDED.phase, EXCLUDED.status, EXCLUDED.state,
        EXCLUDED."stateId", EXCLUDED.changes, EXCLUDED.summary || jsonb_build_object('version', "Plan".summary -> 'version')),
      ("ownerId", priority, "targetDate") = (EXCLUDED."ownerId", EXCLUDED.priority, EXCLUDED."targetDate"),
      ${summaryColumns(plan, summary)}`
}
