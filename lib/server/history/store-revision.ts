import { changedParts, contentOf, isUntouched, partsOf } from '@/lib/engine/history/content'
import type { Plan } from '@/lib/engine/plan/plan'
import type { Transaction } from '@/lib/server/core/database/client'

/** The format of the other parts, from its revision on. Format 1 did not write it. */
export const FORMAT_PART = 'formatVersion'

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

/** Stores the whole content, unless the history holds it in this format. So no revision mixes two formats. */
async function storeBase(tx: Transaction, plan: Plan): Promise<void> {
  const format = String(plan.formatVersion)
  if (await tx.planPart.findFirst({ where: { planId: plan.id, part: FORMAT_PART, json: format } })) return
  const older = await tx.$queryRaw<{ part: string }[]>`SELECT DISTINCT part FROM "PlanPart" WHERE "planId" = ${plan.id}`
  const gone = older.map(({ part }): [string, null] => [part, null])
  await storeParts(tx, plan.id, plan.revision, new Map([...gone, ...partsOf(contentOf(plan)), [FORMAT_PART, format]]))
}

/**
 * Keeps what a decision changed in a plan's content. Ticks and comments change none, and cost nothing here.
 * A plan's history starts with the whole of it, at the first edit or review.
 */
export async function storeRevision(tx: Transaction, before: Plan, after: Plan): Promise<void> {
  const isEdited = !isUntouched(before, after)
  if (!isEdited && after.reviewing.reviews.length === before.reviewing.reviews.length) return
  await storeBase(tx, before)
  // The decision's first event is the one that tells of the edit; the rest follow from it.
  if (isEdited)
    await storeParts(
      tx,
      after.id,
      Math.min(before.revision + 1, after.revision),
      changedParts(contentOf(before), contentOf(after)),
    )
}
