import { z } from 'zod'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { committerOf } from '@/lib/server/repositories/committer'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'

/** Gitea trusts a key only once its holder has signed a token. Under this namespace, no signature passes for a commit's. */
export const proveSigningKey = workspaceOperation({
  name: 'proveSigningKey',
  role: 'admin',
  input: repositoryInput.extend({
    token: z
      .string()
      .trim()
      .regex(/^[\da-f]{64}$/, 'That is not Gitea’s token, which has 64 letters and digits. Copy it again.'),
  }),
  workspaceOf: byRepository,
  async run({ db }, { repositoryId, token }) {
    return { signature: committerOf(await loadRepository(db, repositoryId)).key.sign('gitea', token) }
  },
})
