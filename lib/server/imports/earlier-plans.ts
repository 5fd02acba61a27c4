import type { ImportedPlan, Origin } from '@/lib/engine/import/imported-plan'
import { COMMON_NAME, digestOf, importedTitle } from '@/lib/engine/import/start-imported-plan'
import type { Database } from '@/lib/server/core/database/client'

const MOST_OFFERED = 3

export interface EarlierPlan {
  id: string
  key: string
  title: string
}

/** The open plans that this file may be a later version of, oldest first: by its name, its title or its content. */
export async function earlierPlans(
  db: Database,
  { repositoryId, name, isInRepository }: { repositoryId: string; name: string | null; isInRepository: boolean },
  imported: ImportedPlan,
): Promise<EarlierPlan[]> {
  const [title, digest] = [importedTitle(imported, name), digestOf(imported)]
  const telling = name !== null && (isInRepository || !COMMON_NAME.test(name)) ? name : null
  const plans = await db.$queryRaw<(EarlierPlan & { origin: Origin })[]>`
    SELECT id, key, title, state->'origin' AS origin FROM "Plan"
    WHERE "repositoryId" = ${repositoryId} AND status = 'open' AND state->'origin'->>'format' IS NOT NULL
      AND (title = ${title} OR state->'origin'->>'name' = ${telling} OR state->'origin'->>'digest' = ${digest})
    ORDER BY "createdAt"`
  return plans
    .filter(({ origin }) => origin.tag === undefined || origin.tag === imported.tags?.chosen)
    .slice(0, MOST_OFFERED)
    .map((plan) => ({ id: plan.id, key: plan.key, title: plan.title }))
}
