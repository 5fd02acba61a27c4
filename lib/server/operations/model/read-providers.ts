import { z } from 'zod'
import { environment } from '@/lib/server/environment'
import { recipientOf } from '@/lib/server/model/stored-provider'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { bySlug } from '@/lib/server/operations/workspace-of'
import { webProviderOf } from '@/lib/server/providers/web-search'

export const readProviders = workspaceOperation({
  name: 'readProviders',
  role: 'viewer',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ db, workspaceId }) {
    const provider = await db.modelProvider.findUnique({ where: { workspaceId } })
    return {
      model: provider && {
        ...recipientOf(provider),
        hasKey: provider.sealedKey !== null,
        testStatus: provider.testStatus,
        testFailure: provider.testFailure,
      },
      search: webProviderOf(environment())?.kind ?? null,
    }
  },
})
