import { z } from 'zod'
import { idSchema } from '@/lib/engine/limits'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { changeRepository } from '@/lib/server/repositories/change-repository'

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
