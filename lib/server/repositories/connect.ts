import { z } from 'zod'
import { countOf } from '@/lib/text/wording'
import { LIMITS, requiredText } from '@/lib/engine/limits'
import { refuse } from '@/lib/engine/refusal'
import { branchSchema } from '@/lib/engine/target/target'
import { findRepositories, openFolder } from '@/lib/repo/remote/local-folder'
import { nameFromLocation } from '@/lib/repo/remote/parse-location'
import { fingerprintOf, generateKeyPair } from '@/lib/repo/remote/ssh-keys'
import { recordAuditEvent } from '@/lib/server/audit-log/record-event'
import { environment } from '@/lib/server/core/environment'
import { byRepository, bySlug, workspaceOperation } from '@/lib/server/core/operation'
import { lockWorkspace } from '@/lib/server/workspaces/lock-workspace'
import { checkAccess, checkBranch, sealDeployKey } from './access'
import { asRefusal } from './as-refusal'
import { changeRepository } from './change-repository'
import { accessFields, repositoryInput } from './inputs'
import { restartSync } from './request-sync'
import { policyFor } from './stored-remote'

export const suggestFolders = workspaceOperation({
  name: 'suggestFolders',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run(call) {
    const [policy, { offeredRepository }] = [await policyFor(call), environment()]
    // It is offered only if it may be connected.
    const startedIn =
      offeredRepository &&
      (await openFolder(offeredRepository, policy).then(
        () => offeredRepository,
        () => null,
      ))
    const others = (await findRepositories(policy)).filter((folder) => folder !== startedIn)
    return { startedIn, folders: startedIn ? [startedIn, ...others] : others }
  },
})

/** The private half leaves only encrypted, to come back with the connection that it is for. */
export const generateDeployKey = workspaceOperation({
  name: 'generateDeployKey',
  role: 'admin',
  input: z.object({ workspace: z.string() }),
  workspaceOf: bySlug,
  async run({ workspaceId }) {
    const pair = await generateKeyPair().catch(asRefusal)
    return { publicKey: pair.publicKey, sealed: sealDeployKey(pair, workspaceId) }
  },
})

/** Tries an address and a credential, and stores nothing. */
export const probeRepository = workspaceOperation({
  name: 'probeRepository',
  role: 'admin',
  input: z.object({ workspace: z.string(), ...accessFields }),
  workspaceOf: bySlug,
  async run(call, input) {
    const { stored, branches, defaultBranch, hostKey } = await checkAccess(call, input)
    return {
      name: nameFromLocation(stored.location),
      location: stored.location,
      branches,
      defaultBranch,
      hostKey: hostKey === null ? null : { key: hostKey, fingerprint: fingerprintOf(hostKey) },
    }
  },
})

export const connectRepository = workspaceOperation({
  name: 'connectRepository',
  role: 'admin',
  input: z.object({
    workspace: z.string(),
    ...accessFields,
    name: requiredText('A repository’s name', LIMITS.titleCharacters).trim().optional(),
    /** By default, the repository's own default branch. */
    branch: branchSchema.optional(),
    /** The ssh host key that the person was shown. */
    hostKey: z
      .string()
      .regex(/^[\w@.-]{1,64} [\w+/=]{1,4096}$/, 'That is not a host key.')
      .optional(),
    allowEmpty: z.boolean().default(false),
  }),
  workspaceOf: bySlug,
  async run(call, input) {
    const { workspaceId, caller, transaction } = call
    const access = await checkAccess(call, input, { hostKey: input.hostKey })
    const { location } = access.stored
    const branch = access.branches.length === 0 ? access.defaultBranch : (input.branch ?? access.defaultBranch)
    if (access.branches.length > 0) checkBranch(branch, access)
    else if (!input.allowEmpty) {
      refuse(
        'conflict',
        'This repository has no commits yet. Push a first commit, or connect it empty and plan from nothing.',
      )
    }
    const name = input.name ?? nameFromLocation(location)

    return transaction(async (tx) => {
      await lockWorkspace(tx, workspaceId)
      const twin = await tx.repository.findFirst({ where: { workspaceId, location, branch } })
      if (twin)
        refuse('conflict', `This branch is already connected, as ${twin.name}. Use that, or choose another branch.`, {
          field: 'branch',
        })
      const { id } = await tx.repository.create({
        data: { workspaceId, name, branch, hostKey: access.hostKey, ...access.stored },
      })
      await recordAuditEvent(tx, {
        workspaceId,
        actor: caller,
        type: 'repository.connected',
        summary: `connected the repository ${name}`,
        details: { repositoryId: id, location, branch },
      })
      await restartSync(tx, id)
      return { id }
    })
  },
})

/** Each worker clears its own copy of the clone at its next tick. */
export const removeRepository = workspaceOperation({
  name: 'removeRepository',
  role: 'admin',
  input: repositoryInput,
  workspaceOf: byRepository,
  run: (call, { repositoryId }) =>
    changeRepository(call, repositoryId, async (tx, { name, location }) => {
      // The stronger lock waits for a plan that is being created, and keeps new ones out.
      await tx.$executeRaw`SELECT 1 FROM "Repository" WHERE id = ${repositoryId} FOR UPDATE`
      const plans = await tx.plan.count({ where: { repositoryId } })
      if (plans > 0)
        refuse(
          'conflict',
          `${name} still has ${countOf(plans, 'plan')}. Delete ${plans === 1 ? 'it' : 'them'} first, then remove the repository.`,
        )
      await tx.repository.delete({ where: { id: repositoryId } })
      return { type: 'repository.removed', summary: `removed the repository ${name}`, details: { location } }
    }),
})
