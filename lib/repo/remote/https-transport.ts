import { readFile, writeFile } from 'node:fs/promises'
import { isIP } from 'node:net'
import path from 'node:path'
import { rootCertificates } from 'node:tls'
import type { NetworkLocation } from './parse-location'
import type { Remote, TokenCredential } from './remote'
import { RemoteError } from './remote-error'
import { httpsRoute } from './route'

/** Bitbucket asks for these names, by the kind of token. GitHub, GitLab, Gitea and Azure DevOps take any. */
function defaultUsername({ token }: TokenCredential): string {
  return token.startsWith('ATATT') ? 'x-bitbucket-api-token-auth' : 'x-token-auth'
}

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
  scratch: string,
): Promise<Record<string, string>> {
  const config: Record<string, string> = {
    'protocol.https.allow': 'always',
    'http.followRedirects': 'false',
    'http.lowSpeedLimit': '1',
    'http.lowSpeedTime': '120',
  }
  const route = await httpsRoute(host, policy.internalHosts)
  if ('proxy' in route) config['http.proxy'] = route.proxy
  else if (!isIP(host)) {
    const pinned = route.addresses.map((address) => (isIP(address) === 6 ? `[${address}]` : address))
    config['http.curloptResolve'] = `${host}:${port}:${pinned.join(',')}`
  }
  if (credential?.type === 'token') {
    const pair = `${credential.username || defaultUsername(credential)}:${credential.token}`
    config['http.extraHeader'] = `Authorization: Basic ${Buffer.from(pair).toString('base64')}`
  }
  if (policy.caFile !== undefined) {
    config['http.sslCAInfo'] = config['http.proxySSLCAInfo'] = await writeAuthorities(policy.caFile, scratch)
  }
  return config
}
