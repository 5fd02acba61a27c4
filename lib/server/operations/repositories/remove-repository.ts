import { countOf } from '@/lib/engine/assessment/wording'
import { refuse } from '@/lib/engine/refusal'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

/** Each worker clears its own copy of the clone at its next tick. */
export const removeRepository = workspaceOperation({
  name: 'removeRepository',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: (call, { repositoryId }) =>
    changeRepository(call, repositoryId, async (tx, { name, location }) => {
      // The stronger lock waits for a plan that is being created, and keeps new ones out.
      await tx.$executeRaw`SELECT 1 FROM "Repository" WHERE id = ${repositoryId} FOR UPDATE`
      const plans = await tx.plan.count({ where: { repositoryId } })
      if (plans > 0)
        refuse(
          'conflict',
          `${name} still has ${countOf(plans, 'plan')}. Delete ${plans === 1 ? 'it' : 'them'} first, then remove the repository.`,
        )
      await tx.repository.delete({ where: { id: repositoryId } })
      return { type: 'repository.removed', summary: `removed the repository ${name}`, details: { location } }
    }),
})
