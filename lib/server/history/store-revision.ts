import { changedParts, contentOf, isUntouched, partsOf } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Transaction } from '@/lib/server/database/client'

async function storeParts(
  tx: Transaction,
  planId: string,
  revision: number,
  parts: Map<string, string | null>,
): Promise<void> {
  await tx.$executeRaw`
    INSERT INTO "PlanPart" ("planId", revision, part, json)
    SELECT ${planId}, ${revision}, * FROM unnest(${[...parts.keys()]}::text[], ${[...parts.values()]}::text[])
    ON CONFLICT ("planId", part, revision) DO UPDATE SET json = EXCLUDED.json`
}

/**
 * Keeps what a decision changed in a plan's content. Ticks and comments change none, and cost nothing here.
 * A plan's history starts with the whole of it, at the first edit or review.
 */
export async function storeRevision(tx: Transaction, before: Plan, after: Plan): Promise<void> {
  const isEdited = !isUntouched(before, after)
  if (!isEdited && after.reviewing.reviews.length === before.reviewing.reviews.length) return
  const planId = after.id
  if ((await tx.$queryRaw<unknown[]>`SELECT 1 FROM "PlanPart" WHERE "planId" = ${planId} LIMIT 1`).length === 0) {
    await storeParts(tx, planId, before.revision, partsOf(contentOf(before)))
  }
  // The decision's first event is the one that tells of the edit; the rest follow from it.
  if (isEdited)
    await storeParts(
      tx,
      planId,
      Math.min(before.revision + 1, after.revision),
      changedParts(contentOf(before), contentOf(after)),
    )
}
