import { z } from 'zod'
import { waitingOn } from '@/lib/server/inbox/waiting-on'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const countInbox = workspaceOperation({
  name: 'countInbox',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: async ({ db, caller, workspaceId }) =>
    db.inboxItem.count({ where: await waitingOn(db, workspaceId, caller.id) }),
})
