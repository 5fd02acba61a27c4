import { z } from 'zod'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

export const allowSpeed = workspaceOperation({
  name: 'allowSpeed',
  role: 'admin',
  input: repositoryInput.extend({ allow: z.boolean() }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, allow }) =>
    changeRepository(call, repositoryId, async (tx, repository) => {
      if (repository.allowSpeed === allow) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { allowSpeed: allow } })
      return {
        type: 'repository.pace-changed',
        summary: `turned quick plans ${allow ? 'on' : 'off'} for ${repository.name}`,
        details: { allow },
      }
    }),
})
