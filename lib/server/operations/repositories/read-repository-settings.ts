import { fingerprintOf } from '@/lib/repo/remote/ssh-keys'
import { workspaceOperation } from '@/lib/server/operations/operation'
import { byRepository } from '@/lib/server/operations/workspace-of'
import { committerOf } from '@/lib/server/repositories/committer'
import { repositoryInput } from '@/lib/server/repositories/inputs'
import { loadRepository } from '@/lib/server/repositories/load-repository'
import { webhookOf } from '@/lib/server/repositories/push-webhook'

/** What only admins see. The credential itself is never read back. */
export const readRepositorySettings = workspaceOperation({
  name: 'readRepositorySettings',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  async run({ db }, { repositoryId }) {
    const repository = await loadRepository(db, repositoryId)
    const { name, email, key } = committerOf(repository)
    return {
      commits: { name, email, isDefaultEmail: repository.committerEmail === null, signingKey: key.publicKey },
      hasCredential: repository.credential !== null,
      publicKey: repository.publicKey,
      hostFingerprint: repository.hostKey && fingerprintOf(repository.hostKey),
      webhook: { ...webhookOf(repository), seenAt: repository.webhookSeenAt?.toISOString() ?? null },
    }
  },
})
