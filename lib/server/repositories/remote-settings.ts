import { z } from 'zod'
import { LIMITS, typedText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { branchSchema } from '@/lib/engine/target/target'
import { parseLocation, type Location } from '@/lib/repo/remote/parse-location'
import { fingerprintOf } from '@/lib/repo/remote/ssh-keys'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { byRepository, workspaceOperation } from '@/lib/server/core/operation'
import { checkAccess, checkBranch, type Known } from './access'
import { asRefusal } from './as-refusal'
import { changeRepository } from './change-repository'
import { accessFields, repositoryInput, type AccessInput } from './inputs'
import { restartSync } from './request-sync'
import { committerOf, loadRepository, storedBranches, storedRemote } from './stored-remote'

function hostOf(location: Location): string {
  return location.kind === 'local' ? 'local' : `${location.kind} ${location.host} ${location.port}`
}

/** What still applies at a repository's new address. A saved credential is never sent to another host. */
function carriedOver(repository: Repository, input: AccessInput): Known {
  try {
    const next = parseLocation(input.location)
    if (next.kind === 'local' || hostOf(next) !== hostOf(parseLocation(repository.location))) return {}
    const { hostKey, publicKey } = repository
    if (input.credential !== undefined || next.lifted?.token) return { hostKey }
    return { hostKey, secret: { credential: storedRemote(repository).credential, publicKey } }
  } catch (error) {
    asRefusal(error)
  }
}

/** A new address or credential, saved only once it is seen to work. No `credential` keeps the saved one; null drops it. */
export const changeAccess = workspaceOperation({
  name: 'changeAccess',
  role: 'admin',
  input: repositoryInput.extend(accessFields),
  workspaceOf: byRepository,
  async run(call, { repositoryId, ...input }) {
    const repository = await loadRepository(call.db, repositoryId)
    const { stored, hostKey } = await checkAccess(call, input, carriedOver(repository, input))
    await changeRepository(call, repositoryId, async (tx, { name, location: from }) => {
      await tx.repository.update({
        where: { id: repositoryId },
        data: { ...stored, hostKey, error: null, problem: null },
      })
      await restartSync(tx, repositoryId)
      return {
        type: 'repository.access-changed',
        summary: `changed the ${from === stored.location ? 'credential' : 'address'} of ${name}`,
        details: { from, to: stored.location },
      }
    })
  },
})

/** Plans go on against the old head until the new branch is indexed. */
export const changeBranch = workspaceOperation({
  name: 'changeBranch',
  role: 'admin',
  input: repositoryInput.extend({ branch: branchSchema }),
  workspaceOf: byRepository,
  async run(call, { repositoryId, branch }) {
    checkBranch(branch, await storedBranches(await loadRepository(call.db, repositoryId)))
    await changeRepository(call, repositoryId, async (tx, { name, branch: from }) => {
      if (from === branch) return null
      await tx.repository.update({ where: { id: repositoryId }, data: { branch, error: null, problem: null } })
      await restartSync(tx, repositoryId)
      return {
        type: 'repository.branch-changed',
        summary: `changed the branch of ${name} from ${from} to ${branch}`,
        details: { from, to: branch },
      }
    })
  },
})

/** Pins the key that the last fetch reported, and no other. */
export const trustHostKey = workspaceOperation({
  name: 'trustHostKey',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  async run(call, { repositoryId }) {
    const repository = await loadRepository(call.db, repositoryId)
    if (repository.problem !== 'host-key')
      refuse('conflict', 'The host’s key has not changed, so there is nothing to trust.')
    let hostKey = ''
    await storedBranches(repository, { hostKey: null, onHostKey: (offered) => (hostKey = offered) })
    const fingerprint = fingerprintOf(hostKey)
    if (!repository.error?.includes(fingerprint)) {
      refuse('conflict', 'The host now offers yet another key. Fetch again to see it, and check that one.')
    }
    await changeRepository(call, repositoryId, async (tx, { name }) => {
      await tx.repository.update({ where: { id: repositoryId }, data: { hostKey, error: null, problem: null } })
      await restartSync(tx, repositoryId)
      return {
        type: 'repository.host-key-trusted',
        summary: `trusted a new host key for ${name}`,
        details: { fingerprint },
      }
    })
  },
})

export const replaceWebhookSecret = workspaceOperation({
  name: 'replaceWebhookSecret',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: (call, { repositoryId }) =>
    changeRepository(call, repositoryId, async (tx, { name }) => {
      await tx.repository.update({
        where: { id: repositoryId },
        data: { webhookVersion: { increment: 1 }, webhookSeenAt: null },
      })
      return { type: 'repository.webhook-secret-replaced', summary: `replaced the webhook secret of ${name}` }
    }),
})

/** A blank name or address goes back to the default. */
export const setCommitter = workspaceOperation({
  name: 'setCommitter',
  role: 'admin',
  input: repositoryInput.extend({
    name: typedText('A name', LIMITS.titleCharacters)
      .trim()
      .regex(/^$|^(?=.*[\p{L}\p{N}])[^<>\p{Cc}]+$/u, 'A name needs a letter or a digit, and cannot hold < or >.'),
    // GitHub gives its bots addresses with brackets, which stricter checks refuse.
    email: typedText('An address', LIMITS.titleCharacters)
      .trim()
      .regex(/^$|^[^\s<>@\p{Cc}]+@[^\s<>@\p{Cc}]+$/u, 'That is not an email address. Give it alone, without a name.'),
  }),
  workspaceOf: byRepository,
  run: (call, { repositoryId, name, email }) =>
    changeRepository(call, repositoryId, async (tx, repository) => {
      const data = { committerName: name || null, committerEmail: email || null }
      if (data.committerName === repository.committerName && data.committerEmail === repository.committerEmail)
        return null
      await tx.repository.update({ where: { id: repositoryId }, data })
      return {
        type: 'repository.committer-changed',
        summary: `changed the committer of ${repository.name}`,
        details: { name, email },
      }
    }),
})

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
