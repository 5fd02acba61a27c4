import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { changeRepository } from './change-repository'
import { repositoryInput } from './inputs'
import { RELEASED, requestSync, UNDER_WAY } from './request-sync'

/** Whoever may plan may ask for current code to plan against. */
export const fetchRepository = workspaceOperation({
  name: 'fetchRepository',
  role: 'member',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: ({ transaction }, { repositoryId }) => transaction((tx) => requestSync(tx, repositoryId)),
})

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
