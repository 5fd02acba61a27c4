import { z } from 'zod'
import { findRepositories } from '@/lib/repo/remote/local-folder'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { remotePolicy } from '@/lib/server/repositories/stored-remote'

export const suggestFolders = workspaceOperation({
  name: 'suggestFolders',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  run: () => findRepositories(remotePolicy()),
})
