import { z } from 'zod'
import { workspacesOf } from '@/lib/server/accounts/workspaces-of'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const getWorkspace = workspaceOperation({
  name: 'getWorkspace',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, caller, workspaceId, role }) {
    const [workspace, joined] = await Promise.all([
      db.workspace.findUniqueOrThrow({
        where: { id: workspaceId },
        select: { id: true, slug: true, name: true, allowSelfApproval: true },
      }),
      workspacesOf(db, caller),
    ])
    return { ...workspace, role, me: caller, otherWorkspaces: joined.filter(({ slug }) => slug !== workspace.slug) }
  },
})
