import { z } from 'zod'
import { idSchema, textToCheckSchema } from '@/lib/engine/limits'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'

const KEPT_A_PERSON = 50

/** It changes no plan, so a viewer may do it too. */
export const startTextCheck = workspaceOperation({
  name: 'startTextCheck',
  role: 'viewer',
  input: z.object({ repositoryId: idSchema, text: textToCheckSchema }),
  workspaceOf: byRepository,
  run: ({ caller, transaction }, { repositoryId, text }) =>
    transaction(async (tx) => {
      const mine = { repositoryId, userId: caller.id }
      const { id } = await tx.textCheck.create({ data: { ...mine, text }, select: { id: true } })
      const old = await tx.textCheck.findMany({
        where: mine,
        orderBy: { createdAt: 'desc' },
        skip: KEPT_A_PERSON,
        select: { id: true },
      })
      await tx.textCheck.deleteMany({ where: { id: { in: old.map((check) => check.id) } } })
      await enqueue(tx, { name: 'check-text', checkId: id })
      return { id }
    }),
})
