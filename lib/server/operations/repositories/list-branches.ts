import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'
import { storedBranches } from '@/lib/server/repositories/stored-branches'

export const listBranches = workspaceOperation({
  name: 'listBranches',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: async ({ db }, { repositoryId }) => (await storedBranches(await loadRepository(db, repositoryId))).branches,
})
