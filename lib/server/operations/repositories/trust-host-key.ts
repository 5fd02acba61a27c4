import { refuse } from '@/lib/engine/refusal'
import { fingerprintOf } from '@/lib/repo/remote/ssh-keys'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'
import { restartSync } from '@/lib/server/repositories/request-sync'
import { storedBranches } from '@/lib/server/repositories/stored-branches'

/** Pins the key that the last fetch reported, and no other. */
export const trustHostKey = workspaceOperation({
  name: 'trustHostKey',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  async run(call, { repositoryId }) {
    const repository = await loadRepository(call.db, repositoryId)
    if (repository.problem !== 'host-key')
      refuse('conflict', 'The host’s key has not changed, so there is nothing to trust.')
    let hostKey = ''
    await storedBranches(repository, { hostKey: null, onHostKey: (offered) => (hostKey = offered) })
    const fingerprint = fingerprintOf(hostKey)
    if (!repository.error?.includes(fingerprint)) {
      refuse('conflict', 'The host now offers yet another key. Fetch again to see it, and check that one.')
    }
    await changeRepository(call, repositoryId, async (tx, { name }) => {
      await tx.repository.update({ where: { id: repositoryId }, data: { hostKey, error: null, problem: null } })
      await restartSync(tx, repositoryId)
      return {
        type: 'repository.host-key-trusted',
        summary: `trusted a new host key for ${name}`,
        details: { fingerprint },
      }
    })
  },
})
