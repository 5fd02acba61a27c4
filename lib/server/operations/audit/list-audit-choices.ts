import { z } from 'zod'
import { kindOf } from '@/lib/engine/audit/kinds'
import { BY_GROUNDPLAN } from '@/lib/server/audit/audit-filters'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** An older plan's entries are reached from its menu, or by searching for its key. */
const LISTED_PLANS = 200

interface Choice {
  value: string
  label: string
}

/** What the log can be filtered by. It comes from the log, so it holds people who left and plans that were deleted. */
export const listAuditChoices = workspaceOperation({
  name: 'listAuditChoices',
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
