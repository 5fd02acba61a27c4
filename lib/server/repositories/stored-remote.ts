import { signingKey } from '@/lib/repo/publish/signing-key'
import type { Committer } from '@/lib/repo/publish/write-commit'
import { listBranches, type Branches } from '@/lib/repo/remote/list-branches'
import type { Credential, Remote, RemotePolicy } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { isOperator } from '@/lib/server/accounts/setup-link'
import { notFound } from '@/lib/server/core/authorize'
import type { Database, Transaction } from '@/lib/server/core/database/client'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import type { WorkspaceCall } from '@/lib/server/core/operation'
import { derivedKey, seal, unseal } from '@/lib/server/core/seal'
import { asRefusal } from './as-refusal'

function remotePolicy(): RemotePolicy {
  const { localRoots, operatorRoots, dataDir, internalHosts, gitCaFile } = environment()
  return { localRoots: [...localRoots, ...operatorRoots], dataDir, internalHosts, caFile: gitCaFile }
}

/** For an address that a person has typed. Once it is connected, it no longer matters who asks. */
export async function policyFor({ db, caller }: WorkspaceCall): Promise<RemotePolicy> {
  const policy = remotePolicy()
  return (await isOperator(db, caller.id)) ? policy : { ...policy, localRoots: environment().localRoots }
}

export function credentialPurpose(workspaceId: string): string {
  return `credential:${workspaceId}`
}

export function sealCredential(credential: Credential, workspaceId: string): string {
  return seal(JSON.stringify(credential), credentialPurpose(workspaceId))
}

function openCredential(sealed: string, workspaceId: string): Credential {
  const json = unseal(sealed, credentialPurpose(workspaceId))
  if (json !== null) return JSON.parse(json) as Credential
  throw new RemoteError(
    'credential',
    'The saved credential cannot be decrypted, because GROUNDPLAN_SECRET has changed. Enter the credential again.',
  )
}

export function storedRemote(row: Pick<Repository, 'workspaceId' | 'location' | 'credential' | 'hostKey'>): Remote {
  return {
    location: row.location,
    credential: row.credential === null ? null : openCredential(row.credential, row.workspaceId),
    hostKey: row.hostKey,
    policy: remotePolicy(),
  }
}

/** Asks the host of a connected repository for its branches as they are now. */
export async function storedBranches(repository: Repository, overrides: Partial<Remote> = {}): Promise<Branches> {
  try {
    return await listBranches({ ...storedRemote(repository), ...overrides })
  } catch (error) {
    asRefusal(error)
  }
}

export async function loadRepository(db: Database, id: string): Promise<Repository> {
  return (await db.repository.findUnique({ where: { id } })) ?? notFound()
}

/** Null when the repository has been removed. */
export async function lockRepository(tx: Transaction, id: string): Promise<Repository | null> {
  await tx.$executeRaw`SELECT 1 FROM "Repository" WHERE id = ${id} FOR NO KEY UPDATE`
  return tx.repository.findUnique({ where: { id } })
}

/** Nobody's own address goes into a repository, which may be public, until an admin chooses it. */
export function committerOf(repository: Pick<Repository, 'id' | 'committerName' | 'committerEmail'>): Committer {
  return {
    name: repository.committerName,
    email: repository.committerEmail ?? 'groundplan@localhost',
    key: signingKey(derivedKey(`commit-signing:${repository.id}`)),
  }
}
