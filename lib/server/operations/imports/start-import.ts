import { z } from 'zod'
import { checkFileSize } from '@/lib/engine/import/imported-plan'
import { idSchema, isBlank, LIMITS, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { enqueue } from '@/lib/server/jobs/enqueue'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'

const KEPT_A_PERSON = 10

/** Has the worker audit a text, or with no text the repository's file of this name. It changes no plan. */
export const startImport = workspaceOperation({
  name: 'startImport',
  role: 'viewer',
  input: z.object({
    repositoryId: idSchema,
    name: requiredText('A file’s name', LIMITS.lineCharacters).nullable().default(null),
    text: z.string().nullable().default(null),
  }),
  workspaceOf: byRepository,
  async run({ caller, transaction }, { repositoryId, name, text }) {
    checkFileSize(Buffer.byteLength(text ?? ''))
    if (isBlank(text ?? name ?? '')) refuse('invalid', 'The plan is empty. Paste one, or choose a file.')
    return transaction(async (tx) => {
      const mine = { repositoryId, userId: caller.id }
      const { id } = await tx.planImport.create({ data: { ...mine, name, text }, select: { id: true } })
      const old = await tx.planImport.findMany({
        where: { ...mine, planId: null },
        orderBy: { createdAt: 'desc' },
        skip: KEPT_A_PERSON,
        select: { id: true },
      })
      await tx.planImport.deleteMany({ where: { id: { in: old.map((each) => each.id) } } })
      await enqueue(tx, { name: 'audit-import', importId: id })
      return { id }
    })
  },
})
