import { z } from 'zod'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

/** No more than the right to hear a workspace's changes, which every open stream asks for again and again. */
export const checkAccess = workspaceOperation({
  name: 'checkAccess',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: ({ workspaceId }) => Promise.resolve({ workspaceId }),
})
