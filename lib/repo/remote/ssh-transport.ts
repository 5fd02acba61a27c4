import { readFile, writeFile } from 'node:fs/promises'
import path from 'node:path'
import type { Remote } from './remote'

/** One name for every host, since each known-hosts file serves one repository. */
const HOST_ALIAS = 'repository-host'
const KNOWN_HOSTS = 'known-hosts'

/** Sets ssh up to use only this remote's key, host key and address: nothing of the account that Groundplan runs as. */
export async function sshEnvironment(
  { credential, hostKey }: Remote,
  address: string,
  scratch: string,
): Promise<Record<string, string>> {
  const inScratch = (name: string): string => path.join(scratch, name)
  const settings = [
    `HostName ${address}`,
    `HostKeyAlias ${HOST_ALIAS}`,
    `UserKnownHostsFile "${inScratch(KNOWN_HOSTS)}"`,
    'GlobalKnownHostsFile none',
    `StrictHostKeyChecking ${hostKey === null ? 'accept-new' : 'yes'}`,
    'CheckHostIP no',
    'UpdateHostKeys no',
    `IdentityFile "${inScratch('key')}"`,
    'IdentitiesOnly yes',
    'IdentityAgent none',
    'PreferredAuthentications publickey',
    'BatchMode yes',
    'ConnectTimeout 15',
    'ServerAliveInterval 30',
  ]
  await writeFile(inScratch('config'), `${settings.join('\n')}\n`)
  await writeFile(inScratch(KNOWN_HOSTS), hostKey === null ? '' : `${HOST_ALIAS} ${hostKey}\n`)
  if (credential?.type === 'key') await writeFile(inScratch('key'), credential.privateKey, { mode: 0o600 })
  return {
    GIT_SSH_COMMAND: 'ssh -F "$GROUNDPLAN_SSH_CONFIG"',
    GIT_SSH_VARIANT: 'ssh',
    GROUNDPLAN_SSH_CONFIG: inScratch('config'),
  }
}

/** The host key that ssh accepted. */
export async function acceptedHostKey(scratch: string): Promise<string | null> {
  const knownHosts = await readFile(path.join(scratch, KNOWN_HOSTS), 'utf8')
  return /^\S+ (\S+ \S+)/.exec(knownHosts)?.[1] ?? null
}
