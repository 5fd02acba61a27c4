import { LIMITS, typedText } from '@/lib/engine/limits'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'
import { matchPaths } from '@/lib/server/repositories/match-paths'
import { pathsAt } from '@/lib/server/repositories/paths-at'

export const completePath = workspaceOperation({
  name: 'completePath',
  role: 'viewer',
  input: repositoryInput.extend({ typed: typedText('A path', LIMITS.lineCharacters) }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, typed }) {
    const { headCommit } = await loadRepository(db, repositoryId)
    return headCommit === null ? [] : matchPaths(await pathsAt(db, repositoryId, headCommit), typed)
  },
})
