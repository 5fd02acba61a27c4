import type { GitError } from '@/lib/repo/git/git-error'
import { DISK_FULL, isDiskFull } from './disk-full'
import type { Location, NetworkLocation } from './parse-location'
import { LACKS_FILES } from './partial-folder'
import { RemoteError, type RemoteProblem } from './remote-error'
import { proxyFor } from './route'

type Explanation = [pattern: RegExp, problem: RemoteProblem, message: string]

const ANYWHERE: Explanation[] = [
  [/promisor|lazy fetching|repository corruption on the remote side/, 'location', LACKS_FILES],
  [
    /mismatched algorithms/,
    'location',
    'This repository uses SHA-256 object ids, which Groundplan cannot read. Connect a SHA-1 copy of it.',
  ],
]

const AZURE_DEVOPS = /\.(?:dev\.azure|visualstudio)\.com$/

/** Azure DevOps has no deploy keys. */
function keyAdvice(host: string): string {
  return AZURE_DEVOPS.test(host)
    ? 'It takes only RSA keys, as a generated one is. Add the public half under User settings, SSH public keys'
    : 'Add its public half to the repository as a deploy key'
}

function proxyAdvice({ kind, host }: NetworkLocation): string {
  if (proxyFor(host) === null) return ''
  return kind === 'https'
    ? ' It is reached through the proxy in HTTPS_PROXY, which may be at fault.'
    : ' ssh does not go through this server’s proxy, so try the repository’s https URL.'
}

function overNetwork(location: NetworkLocation, hasCredential: boolean, stderr: string): Explanation[] {
  const { host } = location
  const offered = /SHA256:[\w+/]+/.exec(stderr)?.[0] ?? 'another one'
  return [
    [
      /CONNECT tunnel failed|from proxy after CONNECT|resolve proxy|Proxy CONNECT aborted|Unsupported proxy/i,
      'setup',
      `The proxy did not let Groundplan through to ${host}. Ask whoever runs Groundplan to check HTTPS_PROXY and its password, or to add the host to NO_PROXY.`,
    ],
    [
      /\bssh: (command )?not found|cannot run ssh/,
      'setup',
      'ssh is not installed on the server. Install OpenSSH’s client, or use the repository’s https URL.',
    ],
    [
      /HOST IDENTIFICATION HAS CHANGED|Host key verification failed/,
      'host-key',
      `The ssh key of ${host} has changed since it was first seen, so nothing was fetched. It now offers ${offered}. If the host’s owners confirm that, trust the new key.`,
    ],
    [
      /Permission denied \(|Too many authentication failures|Public key authentication failed/,
      'credential',
      hasCredential
        ? `${host} did not accept the key. ${keyAdvice(host)}, then try again.`
        : `${host} asks for a key. Generate a deploy key, or paste a private key that can read the repository.`,
    ],
    [
      /could not read (Username|Password)|Authentication failed|returned error: 40[13]/,
      'credential',
      hasCredential
        ? `${host} did not accept the token. Check that it has not expired and may read this repository, then try again.`
        : `${host} asks for a sign-in: the repository is private, or the URL is wrong. Give an access token that can read it.`,
    ],
    [
      /certificate/i,
      'setup',
      `The certificate of ${host} is not trusted. If a private authority signed it, ask whoever runs Groundplan to set GROUNDPLAN_GIT_CA_FILE.`,
    ],
    [
      /not found|not appear to be a git repository|is this a git repository|could not be found|Cannot find repository|TF401019|not authorized to read|returned error: 4(04|10)/i,
      'location',
      `${host} has no repository at that address, or none that ${hasCredential ? 'this credential may read' : 'is public'}. Check the URL against the host’s clone button.`,
    ],
    [
      /Failed to connect|Couldn't connect|Connection (refused|reset|closed|timed out)|unreachable|No route|timed out|too slow|handshake|recv error|SSL_read|Recv failure|closed by|Empty reply|early EOF|RPC failed|returned error: (429|5\d\d)/i,
      'unreachable',
      `${host} did not answer properly. Check the address and its port, and that the host is up, then try again.${proxyAdvice(location)}`,
    ],
  ]
}

/** Puts git's account of a failure into plain words. */
export function explainFailure(error: GitError, location: Location, hasCredential: boolean): RemoteError {
  const host = location.kind === 'local' ? 'The folder' : location.host
  if (error.kind === 'git-missing') return new RemoteError('setup', error.message)
  if (isDiskFull(error)) return new RemoteError('setup', DISK_FULL)
  if (error.kind === 'timed-out') {
    return new RemoteError(
      'unreachable',
      `${host} took too long to answer. Check that it can be reached, then try again.`,
    )
  }
  // A repository's own name must not pass for a symptom.
  const stderr = error.stderr.replaceAll(location.location, '')
  const explanations = [...ANYWHERE, ...(location.kind === 'local' ? [] : overNetwork(location, hasCredential, stderr))]
  const known = explanations.find(([pattern]) => pattern.test(stderr))
  if (known) return new RemoteError(known[1], known[2])
  // Lines from the other side start with "remote:" and could repeat a credential, so only git's own are quoted.
  const reason = /^(?:fatal|error): (?!remote)(.{1,200})/m.exec(error.stderr)?.[1] ?? 'no reason given'
  return new RemoteError('unknown', `git could not read the repository (${reason}). Check the address, then try again.`)
}
