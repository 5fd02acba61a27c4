import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { PLANS_INDEX } from '@/lib/formats/plan-paths'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { changeRepository } from '@/lib/server/repositories/change-repository'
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

/** The first answer holds. The files are added by the next publish of any of the repository's plans. */
export const answerFolderOffer = workspaceOperation({
  name: 'answerFolderOffer',
  role: 'member',
  input: z.object({ repositoryId: idSchema, accepted: z.boolean() }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, accepted }) {
    await changeRepository(call, repositoryId, async (tx, { name }) => {
      const { count } = await tx.folderOffer.createMany({ data: { repositoryId, accepted }, skipDuplicates: true })
      const summary = `${accepted ? 'chose' : 'declined'} to create the folders and indexes for plans in ${name}`
      return count === 0 ? null : { type: 'repository.folders-answered', summary, details: { accepted } }
    })
    return null
  },
})
