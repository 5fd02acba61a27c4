import { membersOfKind } from '@/lib/engine/audit/kinds'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import type { Transaction } from '@/lib/server/database/client'
import { Prisma } from '@/lib/server/database/generated/client'
import { BY_GROUNDPLAN, type AuditFilters } from './audit-filters'

export interface LoggedEntry {
  id: string
  at: string
  actorId: string | null
  actorName: string
  type: string
  summary: string
  details: Record<string, unknown>
  planKey: string | null
  /** Null when the entry has no plan, or its plan was deleted. */
  planTitle: string | null
}

function mentions(text: string): Prisma.Sql {
  return Prisma.sql`(
    strpos(lower(concat_ws(' ', entry."actorName", entry.summary, entry.type, entry."planKey", plan.title)), lower(${text})) > 0
    OR EXISTS (
      SELECT 1 FROM jsonb_path_query(entry.details, 'strict $.** ? (@.type() == "string")') detail
      WHERE strpos(lower(detail #>> '{}'), lower(${text})) > 0))`
}

/** Newest first. With `after`, the entries just after that one; otherwise the newest of those before `before`. */
export async function findEntries(
  db: Transaction,
  workspaceId: string,
  { person, kind, plan, text, from, to }: AuditFilters,
  { before, after, limit }: { before?: string; after?: string; limit: number },
): Promise<LoggedEntry[]> {
  const conditions = [
    Prisma.sql`entry."workspaceId" = ${workspaceId}`,
    person && Prisma.sql`coalesce(entry."actorId", ${BY_GROUNDPLAN}) = ${person}`,
    kind && Prisma.sql`ARRAY[split_part(entry.type, '.', 1), entry.type] && ${membersOfKind(kind)}::text[]`,
    plan && Prisma.sql`entry."planKey" = ${plan}`,
    text && mentions(text),
    from && Prisma.sql`entry.at >= ${from}`,
    to && Prisma.sql`entry.at <= ${to}`,
    before && Prisma.sql`entry.id < ${BigInt(before)}`,
    after && Prisma.sql`entry.id > ${BigInt(after)}`,
  ].filter(Boolean)
  const rows = await db.$queryRaw<(Omit<LoggedEntry, 'id' | 'at'> & { id: bigint; at: Date })[]>`
    SELECT entry.id, entry.at, entry."actorId", entry."actorName", entry.type, entry.summary, entry.details,
      entry."planKey", plan.title AS "planTitle"
    FROM "AuditEvent" entry LEFT JOIN "Plan" plan ON plan.id = entry."planId"
    WHERE ${Prisma.join(conditions, ' AND ')}
    ORDER BY entry.id ${after ? Prisma.sql`ASC` : Prisma.sql`DESC`} LIMIT ${limit}`
  const entries = rows.map((row) => ({
    ...row,
    id: String(row.id),
    at: row.at.toISOString(),
    details: maskQuotations(row.details),
  }))
  return after ? entries.reverse() : entries
}
