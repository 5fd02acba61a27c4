import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { checkAccess } from '@/lib/server/repositories/access'
import { carriedOver } from '@/lib/server/repositories/carried-over'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { accessFields, repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'
import { restartSync } from '@/lib/server/repositories/request-sync'

/** A new address or credential, saved only once it is seen to work. No `credential` keeps the saved one; null drops it. */
export const changeAccess = workspaceOperation({
  name: 'changeAccess',
  role: 'admin',
  input: repositoryInput.extend(accessFields),
  workspaceOf: byRepository,
  async run(call, { repositoryId, ...input }) {
    const repository = await loadRepository(call.db, repositoryId)
    const { stored, hostKey } = await checkAccess(call, input, carriedOver(repository, input))
    await changeRepository(call, repositoryId, async (tx, { name, location: from }) => {
      await tx.repository.update({
        where: { id: repositoryId },
        data: { ...stored, hostKey, error: null, problem: null },
      })
      await restartSync(tx, repositoryId)
      return {
        type: 'repository.access-changed',
        summary: `changed the ${from === stored.location ? 'credential' : 'address'} of ${name}`,
        details: { from, to: stored.location },
      }
    })
  },
})
