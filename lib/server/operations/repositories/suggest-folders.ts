import { z } from 'zod'
import { findRepositories, openFolder } from '@/lib/repo/remote/local-folder'
import { environment } from '@/lib/server/environment'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { policyFor } from '@/lib/server/repositories/stored-remote'

export const suggestFolders = workspaceOperation({
  name: 'suggestFolders',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run(call) {
    const [policy, { offeredRepository }] = [await policyFor(call), environment()]
    // It is offered only if it may be connected.
    const startedIn =
      offeredRepository &&
      (await openFolder(offeredRepository, policy).then(
        () => offeredRepository,
        () => null,
      ))
    const others = (await findRepositories(policy)).filter((folder) => folder !== startedIn)
    return { startedIn, folders: startedIn ? [startedIn, ...others] : others }
  },
})
