import { z } from 'zod'
import { gatePolicySchema } from '@/lib/engine/gates/gate'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { reportToPlan } from '@/lib/server/plans/report-to-plan'
import { changeRepository } from '@/lib/server/repositories/change-repository'
import { repositoryInput } from '@/lib/server/repositories/inputs'

export const shareTestFiles = workspaceOperation({
  name: 'shareTestFiles',
  role: 'admin',
  input: repositoryInput.extend({ share: z.boolean() }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, share }) {
    await changeRepository(call, repositoryId, async (tx, { name, gatePolicy }) => {
      const policy = gatePolicySchema.parse(gatePolicy)
      if ((policy.sharedTests ?? false) === share) return null
      const data = { gatePolicy: { ...policy, sharedTests: share } }
      await tx.repository.update({ where: { id: repositoryId }, data })
      return {
        type: 'repository.test-files-changed',
        summary: `gave each ${share ? 'unit' : 'task'} in ${name} a test file of its own`,
        details: { share },
      }
    })
    // These show their proposed tasks now. Any other plan takes the setting with its next command.
    const asking = await call.db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Plan"
      WHERE "repositoryId" = ${repositoryId} AND status = 'open' AND phase = 'complete' AND state ->> 'slicing' <> 'created'`
    for (const { id } of asking) await reportToPlan(call.db, id, { type: 'policyChanged' })
  },
})
