import { z } from 'zod'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { idSchema, textToCheckSchema } from '@/lib/engine/limits'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import { notFound } from '@/lib/server/core/authorize'
import { enqueue } from '@/lib/server/core/jobs'
import { byRepository, bySlug, workspaceOperation } from '@/lib/server/core/operation'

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

export const readTextCheck = workspaceOperation({
  name: 'readTextCheck',
  role: 'viewer',
  input: z.object({ workspace: z.string(), checkId: idSchema }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { checkId }) {
    const check = (await db.textCheck.findFirst({ where: { id: checkId, repository: { workspaceId } } })) ?? notFound()
    return {
      text: check.text,
      repositoryId: check.repositoryId,
      evidence: maskQuotations(check.evidence as unknown as Evidence | null),
    }
  },
})
