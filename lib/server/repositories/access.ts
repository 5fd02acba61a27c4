import { z } from 'zod'
import { refuse } from '@/lib/engine/refusal'
import { listBranches, type Branches } from '@/lib/repo/remote/list-branches'
import { openFolder } from '@/lib/repo/remote/local-folder'
import { parseLocation, type Location } from '@/lib/repo/remote/parse-location'
import type { Credential, RemoteKind } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { readKeyPair, type KeyPair } from '@/lib/repo/remote/ssh-keys'
import type { WorkspaceCall } from '@/lib/server/core/operation'
import { asRefusal } from './as-refusal'
import type { AccessInput } from './inputs'
import { seal, unseal } from '@/lib/server/core/seal'
import { policyFor, sealCredential } from './stored-remote'

interface Secret {
  credential: Credential | null
  publicKey: string | null
}

export interface Access extends Branches {
  /** The columns that say how to reach the repository. */
  stored: { kind: RemoteKind; location: string; credential: string | null; publicKey: string | null }
  hostKey: string | null
}

const keyPairSchema = z.object({ privateKey: z.string(), publicKey: z.string() })

/** A generated key waits in the browser, encrypted, until its public half has been added to the host. */
export function sealDeployKey(pair: KeyPair, workspaceId: string): string {
  return seal(JSON.stringify(pair), `deploy-key:${workspaceId}`)
}

function openDeployKey(sealed: string, workspaceId: string): KeyPair {
  const json = unseal(sealed, `deploy-key:${workspaceId}`)
  if (json === null)
    refuse('invalid', 'That deploy key cannot be used here. Generate a new one.', { field: 'credential' })
  return keyPairSchema.parse(JSON.parse(json))
}

/** The credentials to try, in turn. */
async function secretsFor(
  location: Location,
  given: AccessInput['credential'],
  workspaceId: string,
): Promise<Secret[]> {
  const none: Secret = { credential: null, publicKey: null }
  if (location.kind === 'local') return [none]
  const { lifted } = location
  if (!given) {
    if (!lifted) return [none]
    // A lone name before the "@" is a token on some hosts and a mere user name on others.
    return [...(lifted.token === '' ? [none] : []), { credential: lifted, publicKey: null }]
  }
  if ((given.type === 'token') !== (location.kind === 'https')) {
    const message = 'An https URL takes a token, and an ssh URL takes a key. Change one of the two.'
    refuse('invalid', message, { field: 'credential' })
  }
  if (given.type === 'token') {
    // Bitbucket's clone button puts a person's name in the URL, which its access tokens do not go with.
    const usernames = given.username || !lifted?.username ? [given.username] : [lifted.username, '']
    return usernames.map((username) => ({ credential: { ...given, username }, publicKey: null }))
  }
  const { privateKey, publicKey } =
    given.type === 'pasted-key' ? await readKeyPair(given.privateKey) : openDeployKey(given.sealed, workspaceId)
  return [{ credential: { type: 'key', privateKey }, publicKey }]
}

async function reach(call: WorkspaceCall, input: AccessInput, known: Known): Promise<Access> {
  const { workspaceId } = call
  const policy = await policyFor(call)
  const parsed = parseLocation(input.location)
  const location = parsed.kind === 'local' ? (await openFolder(parsed.location, policy)).folder : parsed.location
  const secrets = known.secret ? [known.secret] : await secretsFor(parsed, input.credential, workspaceId)
  let hostKey = known.hostKey ?? null
  const onHostKey = (seen: string): void => void (hostKey = seen)
  let failure: unknown
  for (const { credential, publicKey } of secrets) {
    try {
      const branches = await listBranches({ location, credential, hostKey, onHostKey, policy })
      const sealed = credential && sealCredential(credential, workspaceId)
      return { ...branches, hostKey, stored: { kind: parsed.kind, location, credential: sealed, publicKey } }
    } catch (error) {
      if (!(error instanceof RemoteError) || error.problem !== 'credential') throw error
      failure ??= error
    }
  }
  throw failure
}

/** What is already held for this host. */
export interface Known {
  hostKey?: string | null
  secret?: Secret
}

/** Proves that what a person typed reaches a repository, or refuses in plain words. */
export function checkAccess(call: WorkspaceCall, input: AccessInput, known: Known = {}): Promise<Access> {
  return reach(call, input, known).catch(asRefusal)
}

export function checkBranch(branch: string, { branches }: Branches): void {
  if (branches.includes(branch)) return
  const next = branches.length > 0 ? 'Choose one from the list.' : 'Push a first commit to it.'
  refuse('invalid', `The repository has no branch named "${branch}". ${next}`, { field: 'branch' })
}
