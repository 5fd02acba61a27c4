import { z } from 'zod'
import { kindOf, membersOfKind } from '@/lib/engine/history/event-kinds'
import { LIMITS, typedText } from '@/lib/engine/limits'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import type { Transaction } from '@/lib/server/core/database/client'
import { Prisma } from '@/lib/server/core/database/generated/client'
import { bySlug, workspaceOperation } from '@/lib/server/core/operation'

/** The `person` of entries that nobody made. */
const BY_GROUNDPLAN = 'groundplan'

const word = typedText('A filter', LIMITS.lineCharacters).trim().optional()

/** A time with its offset, or a day, which is taken in UTC at the given time. */
function moment(timeOfDay: string): z.ZodOptional<z.ZodType<Date, string>> {
  return z
    .union(
      [z.iso.datetime({ offset: true }), z.iso.date().transform((day) => `${day}T${timeOfDay}Z`)],
      'That is not a date. Write it as 2026-01-31.',
    )
    .transform((text) => new Date(text))
    .refine((date) => date.getUTCFullYear() > 0 && date.getUTCFullYear() < 10_000, 'Choose a year from 1 to 9999.')
    .optional()
}

const auditFilters = z.object({
  person: word,
  /** The subject of an entry's type: `member` for `member.joined`. */
  kind: word,
  /** A plan's key. */
  plan: word,
  text: word,
  from: moment('00:00:00.000'),
  to: moment('23:59:59.999'),
})
type AuditFilters = z.output<typeof auditFilters>

const entryIdField = z
  .string()
  .regex(/^\d{1,18}$/, 'That is not a page of the log. Start again from the newest entries.')
  .optional()

interface LoggedEntry {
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
async function findEntries(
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

const PAGE_SIZE = 50

/** A page of the log, newest first. `older` and `newer` are the `before` and `after` of the pages beside it. */
export const listAuditLog = workspaceOperation({
  name: 'listAuditLog',
  role: 'viewer',
  input: auditFilters.extend({ workspace: z.string(), before: entryIdField, after: entryIdField }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { before, after, ...filters }) {
    const entries = await findEntries(db, workspaceId, filters, { before, after, limit: PAGE_SIZE })
    const ifMore = async (side: 'before' | 'after', id: string | undefined): Promise<string | null> =>
      id && (await findEntries(db, workspaceId, filters, { [side]: id, limit: 1 })).length > 0 ? id : null
    const [older, newer] = await Promise.all([ifMore('before', entries.at(-1)?.id), ifMore('after', entries[0]?.id)])
    return { entries, older, newer }
  },
})

/** An older plan's entries are reached from its menu, or by searching for its key. */
const LISTED_PLANS = 200

interface Choice {
  value: string
  label: string
}

/** What the log can be filtered by. It comes from the log, so it holds people who left and plans that were deleted. */
export const listAuditLogChoices = workspaceOperation({
  name: 'listAuditLogChoices',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const [people, types, plans] = await Promise.all([
      db.$queryRaw<Choice[]>`
        SELECT coalesce("actorId", ${BY_GROUNDPLAN}) AS value, max("actorName") AS label
        FROM "AuditEvent" WHERE "workspaceId" = ${workspaceId} GROUP BY "actorId" ORDER BY label`,
      db.auditEvent.groupBy({ by: ['type'], where: { workspaceId } }),
      db.$queryRaw<Choice[]>`
        SELECT logged.key AS value, logged.key || ' ' || coalesce(plan.title, '(deleted)') AS label
        FROM (SELECT DISTINCT "planKey" AS key FROM "AuditEvent" WHERE "workspaceId" = ${workspaceId}) logged
        LEFT JOIN "Plan" plan ON plan."workspaceId" = ${workspaceId} AND plan.key = logged.key
        WHERE logged.key IS NOT NULL ORDER BY logged.key DESC LIMIT ${LISTED_PLANS}`,
    ])
    const kinds = new Map(types.map(({ type }) => kindOf(type)).map((kind) => [kind.value, kind]))
    return { people, kinds: [...kinds.values()].sort((a, b) => a.label.localeCompare(b.label)), plans }
  },
})

const EXPORT_FORMATS = ['csv', 'json'] as const

const COLUMNS = ['id', 'at', 'actorId', 'actorName', 'type', 'summary', 'planKey', 'planTitle', 'details'] as const

/** Without it, Excel reads the file in the machine's own code page. */
const BYTE_ORDER_MARK = '\uFEFF'

/** Spreadsheets run a cell that starts like a formula, quoted or not, so such a cell gets an apostrophe first. */
export function csvCell(text: string): string {
  const inert = /^(?:[\t\r\n]|[\s\p{Cc}\p{Cf}]*[=+\-@＝＋－＠])/u.test(text) ? `'${text}` : text
  return `"${inert.replaceAll('"', '""')}"`
}

function csvRow(entry: LoggedEntry): string {
  const cells = COLUMNS.map((column) => (column === 'details' ? JSON.stringify(entry.details) : (entry[column] ?? '')))
  return `${cells.map(csvCell).join(',')}\r\n`
}

/** Parts written one after another make a whole file. */
function exportPart(
  format: (typeof EXPORT_FORMATS)[number],
  entries: LoggedEntry[],
  { first, last }: { first: boolean; last: boolean },
): string {
  if (format === 'csv')
    return (first ? `${BYTE_ORDER_MARK}${COLUMNS.join(',')}\r\n` : '') + entries.map(csvRow).join('')
  const items = entries.map((entry) => `\n${JSON.stringify(entry)}`).join(',')
  return `${first ? '[' : ''}${items}${last ? '\n]\n' : ','}`
}

const PART_SIZE = 500

/** One part of the file, so that no log has to fit in memory. Pass `next` as `before` until it is null. */
export const exportAuditLog = workspaceOperation({
  name: 'exportAuditLog',
  role: 'viewer',
  input: auditFilters.extend({
    workspace: z.string(),
    format: z.enum(EXPORT_FORMATS, 'The log is exported as "csv" or "json". Ask for one of those.'),
    before: entryIdField,
  }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { format, before, ...filters }) {
    const found = await findEntries(db, workspaceId, filters, { before, limit: PART_SIZE + 1 })
    const entries = found.slice(0, PART_SIZE)
    const next = found.length > PART_SIZE ? entries.at(-1)?.id : undefined
    return { text: exportPart(format, entries, { first: !before, last: !next }), next: next ?? null }
  },
})
