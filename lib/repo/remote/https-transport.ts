import { readFile, writeFile } from 'node:fs/promises'
import { isIP } from 'node:net'
import path from 'node:path'
import { rootCertificates } from 'node:tls'
import type { NetworkLocation } from './parse-location'
import type { Remote } from './remote'
import { RemoteError } from './remote-error'

/** GitHub, GitLab and Gitea take a token under any name. */
const DEFAULT_USERNAME = 'x-access-token'

/** git's setting replaces the usual authorities, so they are written out beside the operator's own. */
async function writeAuthorities(caFile: string, scratch: string): Promise<string> {
  const own = await readFile(caFile, 'utf8').catch(() => {
    const message = 'The file in GROUNDPLAN_GIT_CA_FILE cannot be read. Ask whoever runs Groundplan to correct it.'
    throw new RemoteError('setup', message)
  })
  const file = path.join(scratch, 'authorities.pem')
  await writeFile(file, [own, ...rootCertificates].join('\n'))
  return file
}

export async function httpsConfig(
  { credential, policy }: Remote,
  { host, port }: NetworkLocation,
  addresses: readonly string[],
  scratch: string,
): Promise<Record<string, string>> {
  const config: Record<string, string> = {
    'protocol.https.allow': 'always',
    'http.followRedirects': 'false',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '120',
  }
  if (!isIP(host)) {
    const pinned = addresses.map((address) => (isIP(address) === 6 ? `[${address}]` : address))
    config['http.curloptResolve'] = `${host}:${port}:${pinned.join(',')}`
  }
  if (credential?.type === 'token') {
    const pair = `${credential.username || DEFAULT_USERNAME}:${credential.token}`
    config['http.extraHeader'] = `Authorization: Basic ${Buffer.from(pair).toString('base64')}`
  }
  if (policy.caFile !== undefined) config['http.sslCAInfo'] = await writeAuthorities(policy.caFile, scratch)
  return config
}
