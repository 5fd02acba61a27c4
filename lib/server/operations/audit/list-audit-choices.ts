import { z } from 'zod'
import { BY_GROUNDPLAN } from '@/lib/server/audit/audit-filters'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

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
    const [people, kinds, plans] = await Promise.all([
      db.$queryRaw<Choice[]>`
        SELECT coalesce("actorId", ${BY_GROUNDPLAN}) AS value, max("actorName") AS label
        FROM "AuditEvent" WHERE "workspaceId" = ${workspaceId} GROUP BY "actorId" ORDER BY label`,
      db.$queryRaw<Choice[]>`
        SELECT DISTINCT split_part(type, '.', 1) AS value, initcap(replace(split_part(type, '.', 1), '_', ' ')) AS label
        FROM "AuditEvent" WHERE "workspaceId" = ${workspaceId} ORDER BY label`,
      db.$queryRaw<Choice[]>`
        SELECT logged.key AS value, logged.key || ' ' || coalesce(plan.title, '(deleted)') AS label
        FROM (SELECT DISTINCT "planKey" AS key FROM "AuditEvent" WHERE "workspaceId" = ${workspaceId}) logged
        LEFT JOIN "Plan" plan ON plan."workspaceId" = ${workspaceId} AND plan.key = logged.key
        WHERE logged.key IS NOT NULL ORDER BY logged.key DESC`,
    ])
    return { people, kinds, plans }
  },
})
