import { z } from 'zod'
import { auditFilters, entryIdField } from '@/lib/server/audit/audit-filters'
import { findEntries } from '@/lib/server/audit/find-entries'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

const PAGE_SIZE = 50

/** A page of the log, newest first. `older` and `newer` are the `before` and `after` of the pages beside it. */
export const listAudit = workspaceOperation({
  name: 'listAudit',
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
