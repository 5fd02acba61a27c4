import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import type { Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { byPlan, workspaceOperation } from '@/lib/server/core/operation'

const LISTED_PLANS = 20
const PATHS_IN_FOLDER = 1_000
const PATHS_FOR_A_CARD = 50
const LAST_CHARACTER = '\u{10FFFF}'

interface Collision {
  key: string
  title: string
  /** Who changes each file. The other plan, if there is one, cites it. */
  files: { path: string; changedBy: 'both' | 'this' | 'other' }[]
}

/**
 * Other plans for the same branch on the path `mine`, where one of the two changes it: on that very path, on a folder or
 * glob above it, or on paths in it. `path` is the narrower of the two. The limits keep a popular file and a large folder cheap.
 */
function othersOnPath(plans: number, pathsInside: number): Prisma.Sql {
  const own = Prisma.sql`(SELECT own.branch FROM "Repository" own WHERE own.id = mine."repositoryId")`
  const others = Prisma.sql`"PlanFile" WHERE "repositoryId" = mine."repositoryId" AND "planId" <> mine."planId"
    AND (branch IS NOT DISTINCT FROM mine.branch OR coalesce(branch, ${own}) = coalesce(mine.branch, ${own}))`
  return Prisma.sql`
    (SELECT "planId", changes, path FROM ${others} AND path = mine.path AND changes >= (NOT mine.changes)
      ORDER BY changes DESC, "planId" DESC LIMIT ${plans})
    UNION ALL
    (SELECT "planId", changes, mine.path FROM ${others} AND mine.path ~ pattern AND root = ANY(ARRAY(
      SELECT left(mine.path, at) FROM generate_series(0, length(mine.path)) at
      WHERE at = 0 OR substr(mine.path, at, 1) = '/')) LIMIT ${plans})
    UNION ALL
    (SELECT "planId", changes, path FROM ${others} AND mine.root IS NOT NULL
      AND path >= mine.root AND path < (mine.root || ${LAST_CHARACTER}) AND path ~ mine.pattern
      LIMIT ${pathsInside})`
}

/** The plans that collide with one, first those that change the same files, then those that share most. */
export async function collisionsOf(db: Transaction, planId: string): Promise<{ plans: Collision[]; more: boolean }> {
  const found = await db.$queryRaw<Collision[]>`
    SELECT other.key, other.title, shared.files
    FROM (
      SELECT "planId", count(*) AS size, bool_or(by_this AND by_other) AS clashes, json_agg(json_build_object(
        'path', path,
        'changedBy', CASE WHEN NOT by_other THEN 'this' WHEN by_this THEN 'both' ELSE 'other' END
      ) ORDER BY path) AS files
      FROM (
        SELECT theirs."planId", theirs.path, bool_or(mine.changes) AS by_this, bool_or(theirs.changes) AS by_other
        FROM "PlanFile" mine, LATERAL (${othersOnPath(LISTED_PLANS + 1, PATHS_IN_FOLDER)}) theirs
        WHERE mine."planId" = ${planId} GROUP BY theirs."planId", theirs.path
      ) met
      GROUP BY "planId" ORDER BY clashes DESC, size DESC, "planId" LIMIT ${LISTED_PLANS + 1}
    ) shared JOIN "Plan" other ON other.id = shared."planId"
    ORDER BY shared.clashes DESC, shared.size DESC, other.key`
  return { plans: found.slice(0, LISTED_PLANS), more: found.length > LISTED_PLANS }
}

/** The gravest collision of each of these plans that has any, which is all that a board's card has room for. */
export async function withFirstCollision<Card extends { key: string }>(
  db: Transaction,
  workspaceId: string,
  cards: Card[],
): Promise<(Card & { collision: { key: string; path: string; bothChange: boolean } | null })[]> {
  const found = await db.$queryRaw<{ own: string; key: string; path: string; bothChange: boolean }[]>`
    SELECT own.key AS own, (SELECT key FROM "Plan" WHERE id = first."planId") AS key, first.path, first."bothChange"
    FROM "Plan" own, LATERAL (
      SELECT theirs.path, theirs."planId", mine.changes AND theirs.changes AS "bothChange"
      FROM "PlanFile" mine, LATERAL (${othersOnPath(1, PATHS_FOR_A_CARD)}) theirs
      WHERE mine."planId" = own.id ORDER BY "bothChange" DESC, mine.path LIMIT 1
    ) first
    WHERE own."workspaceId" = ${workspaceId} AND own.key = ANY(${cards.map(({ key }) => key)})`
  const byKey = new Map(found.map(({ own, ...collision }) => [own, collision]))
  return cards.map((card) => ({ ...card, collision: byKey.get(card.key) ?? null }))
}

export const readCollisions = workspaceOperation({
  name: 'readCollisions',
  role: 'viewer',
  input: z.object({ planId: idSchema }),
  workspaceOf: byPlan,
  run: ({ db }, { planId }) => collisionsOf(db, planId),
})
