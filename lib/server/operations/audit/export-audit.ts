import { z } from 'zod'
import { auditFilters, entryIdField } from '@/lib/server/audit/audit-filters'
import { EXPORT_FORMATS, exportPart } from '@/lib/server/audit/export-part'
import { findEntries } from '@/lib/server/audit/find-entries'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

const PART_SIZE = 500

/** One part of the file, so that no log has to fit in memory. Pass `next` as `before` until it is null. */
export const exportAudit = workspaceOperation({
  name: 'exportAudit',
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
