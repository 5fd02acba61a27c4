import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { checkBranch } from '@/lib/server/repositories/access'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { branchSchema, repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'
import { restartSync } from '@/lib/server/repositories/request-sync'
import { storedBranches } from '@/lib/server/repositories/stored-branches'

/** Plans go on against the old head until the new branch is indexed. */
export const changeBranch = workspaceOperation({
  name: 'changeBranch',
  role: 'admin',
  input: repositoryInput.extend({ branch: branchSchema }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, branch }) {
    checkBranch(branch, await storedBranches(await loadRepository(call.db, repositoryId)))
    await changeRepository(call, repositoryId, async (tx, { name, branch: from }) => {
      if (from === branch) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { branch, error: null, problem: null } })
      await restartSync(tx, repositoryId)
      return {
        type: 'repository.branch-changed',
        summary: `changed the branch of ${name} from ${from} to ${branch}`,
        details: { from, to: branch },
      }
    })
  },
})
