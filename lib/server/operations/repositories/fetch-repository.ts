import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { requestSync } from '@/lib/server/repositories/request-sync'

/** Whoever may plan may ask for current code to plan against. */
export const fetchRepository = workspaceOperation({
  name: 'fetchRepository',
  role: 'member',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: ({ transaction }, { repositoryId }) => transaction((tx) => requestSync(tx, repositoryId)),
})
