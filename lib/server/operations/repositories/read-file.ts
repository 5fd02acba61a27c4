import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { ensureClone } from '@/lib/server/repositories/ensure-clone'
import { fileContent } from '@/lib/server/repositories/file-content'
import { repositoryInput } from '@/lib/server/repositories/inputs'

/** Only the head is ever fetched for it, so that a made-up link cannot send the server to the host. */
export const readFile = workspaceOperation({
  name: 'readFile',
  role: 'viewer',
  input: repositoryInput.extend({
    commit: z.string().regex(/^[\da-f]{7,40}$/, 'That is not a commit’s id. Check the link.'),
    path: typedText('A path', 4 * LIMITS.lineCharacters),
  }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, commit, path }) {
    const { gitDir } = await ensureClone(db, repositoryId)
    return fileContent(gitDir, commit, path)
  },
})
