import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { RELEASED, UNDER_WAY } from '@/lib/server/repositories/request-sync'

/** The worker stops once it sees that the row is no longer its own. */
export const cancelFetch = workspaceOperation({
  name: 'cancelFetch',
  role: 'member',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: (call, { repositoryId }) =>
    changeRepository(call, repositoryId, async (tx, { name, status, headCommit }) => {
      if (!UNDER_WAY.includes(status)) return null
      const outcome =
        headCommit === null
          ? ({
              status: 'failed',
              problem: null,
              error: 'The first fetch was cancelled. Fetch again when you are ready.',
            } as const)
          : ({ status: 'ready' } as const)
      await tx.repository.update({ where: { id: repositoryId }, data: { ...RELEASED, ...outcome } })
      return { type: 'repository.fetch-cancelled', summary: `cancelled a fetch of ${name}` }
    }),
})
