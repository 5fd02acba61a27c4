import type { Transaction } from '@/lib/server/database/client'
import { Prisma } from '@/lib/server/database/generated/client'

const LISTED_PLANS = 20

export interface Collision {
  key: string
  title: string
  /** Who changes each file. The other plan, if there is one, cites it. */
  files: { path: string; changedBy: 'both' | 'this' | 'other' }[]
}

/** Other plans on the file `mine`, where one of the two changes it. The limit keeps a popular file cheap. */
function othersOnFile(limit: number): Prisma.Sql {
  return Prisma.sql`
    SELECT "planId", changes FROM "PlanFile"
    WHERE "repositoryId" = mine."repositoryId" AND path = mine.path
      AND changes >= (NOT mine.changes) AND "planId" <> mine."planId"
    ORDER BY changes DESC, "planId" DESC LIMIT ${limit}`
}

/** The plans that collide with one, those that share most files first. */
export async function collisionsOf(db: Transaction, planId: string): Promise<{ plans: Collision[]; more: boolean }> {
  const found = await db.$queryRaw<Collision[]>`
    SELECT other.key, other.title, shared.files
    FROM (
      SELECT theirs."planId", count(*) AS size, json_agg(json_build_object(
        'path', mine.path,
        'changedBy', CASE WHEN NOT theirs.changes THEN 'this' WHEN mine.changes THEN 'both' ELSE 'other' END
      ) ORDER BY mine.path) AS files
      FROM "PlanFile" mine, LATERAL (${othersOnFile(LISTED_PLANS + 1)}) theirs
      WHERE mine."planId" = ${planId}
      GROUP BY theirs."planId" ORDER BY size DESC, theirs."planId" LIMIT ${LISTED_PLANS + 1}
    ) shared JOIN "Plan" other ON other.id = shared."planId"
    ORDER BY shared.size DESC, other.key`
  return { plans: found.slice(0, LISTED_PLANS), more: found.length > LISTED_PLANS }
}

/** One collision for each of these plans that has any, which is all that a board's card has room for. */
export async function withFirstCollision<Card extends { key: string }>(
  db: Transaction,
  workspaceId: string,
  cards: Card[],
): Promise<(Card & { collision: { key: string; path: string } | null })[]> {
  const found = await db.$queryRaw<{ own: string; key: string; path: string }[]>`
    SELECT own.key AS own, (SELECT key FROM "Plan" WHERE id = first."planId") AS key, first.path
    FROM "Plan" own, LATERAL (
      SELECT mine.path, theirs."planId" FROM "PlanFile" mine, LATERAL (${othersOnFile(1)}) theirs
      WHERE mine."planId" = own.id ORDER BY mine.path LIMIT 1
    ) first
    WHERE own."workspaceId" = ${workspaceId} AND own.key = ANY(${cards.map(({ key }) => key)})`
  const byKey = new Map(found.map(({ own, ...collision }) => [own, collision]))
  return cards.map((card) => ({ ...card, collision: byKey.get(card.key) ?? null }))
}
