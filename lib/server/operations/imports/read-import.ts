import { z } from 'zod'
import type { AuditedImport } from '@/lib/engine/import/imported-plan'
import { idSchema } from '@/lib/engine/limits'
import type { Result } from '@/lib/engine/refusal'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

export const readImport = workspaceOperation({
  name: 'readImport',
  role: 'viewer',
  input: z.object({ workspace: z.string(), importId: idSchema }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }, { importId }) {
    const { name, result, planId, repository } =
      (await db.planImport.findFirst({
        where: { id: importId, repository: { workspaceId } },
        select: { name: true, result: true, planId: true, repository: { select: { name: true } } },
      })) ?? notFound()
    const plan = planId === null ? null : await db.plan.findUnique({ where: { id: planId }, select: { key: true } })
    return {
      name,
      repositoryName: repository.name,
      result: result as unknown as Result<AuditedImport> | null,
      planKey: plan?.key ?? null,
    }
  },
})
