import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PLANS_INDEX } from '@/lib/formats/plan-paths'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { pathsAt } from '@/lib/server/repositories/paths-at'

/** Whether to offer the folders and indexes: the repository has no plans index, and nobody has answered. */
export const readFolderOffer = workspaceOperation({
  name: 'readFolderOffer',
  role: 'viewer',
  input: z.object({ repositoryId: idSchema }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId }) {
    const { headCommit, folderOffer } = await db.repository.findUniqueOrThrow({
      where: { id: repositoryId },
      select: { headCommit: true, folderOffer: true },
    })
    if (folderOffer || headCommit === null) return { isOpen: false }
    return { isOpen: !(await pathsAt(db, repositoryId, headCommit)).includes(PLANS_INDEX) }
  },
})
