import { z } from 'zod'
import type { Evidence } from '@/lib/engine/gates/evidence'
import { idSchema } from '@/lib/engine/limits'
import { maskQuotations } from '@/lib/engine/upgrade/mask-quotations'
import { notFound } from '@/lib/server/operations/authorize'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'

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
