import type { Credential, Remote, RemotePolicy } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { isOperator } from '@/lib/server/accounts/setup-link'
import type { Repository } from '@/lib/server/core/database/generated/client'
import { environment } from '@/lib/server/core/environment'
import type { WorkspaceCall } from '@/lib/server/core/operation'
import { seal, unseal } from '@/lib/server/core/seal'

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
