import type { GitError } from '@/lib/repo/git/git-error'
import { DISK_FULL, isDiskFull } from './disk-full'
import type { Location } from './parse-location'
import { LACKS_FILES } from './partial-folder'
import { RemoteError, type RemoteProblem } from './remote-error'

type Explanation = [pattern: RegExp, problem: RemoteProblem, message: string]

const ANYWHERE: Explanation[] = [
  [/promisor|lazy fetching|repository corruption on the remote side/, 'location', LACKS_FILES],
  [
    /mismatched algorithms/,
    'location',
    'This repository uses SHA-256 object ids, which Groundplan cannot read. Connect a SHA-1 copy of it.',
  ],
]

function overNetwork(host: string, hasCredential: boolean, stderr: string): Explanation[] {
  const offered = /SHA256:[\w+/]+/.exec(stderr)?.[0] ?? 'another one'
  return [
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
      /Permission denied \(|Too many authentication failures/,
      'credential',
      hasCredential
        ? `${host} did not accept the key. Add its public half to the repository as a deploy key, then try again.`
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
      /returned error: 30\d/,
      'location',
      `${host} redirects this URL, and redirects are not followed. Use the repository’s current clone URL; it usually ends in ".git".`,
    ],
    [
      /certificate/i,
      'setup',
      `The certificate of ${host} is not trusted. If a private authority signed it, ask whoever runs Groundplan to set GROUNDPLAN_GIT_CA_FILE.`,
    ],
    [
      /not found|not appear to be a git repository|is this a git repository|could not be found|returned error: 4(04|10)/i,
      'location',
      `${host} has no repository at that address, or none that ${hasCredential ? 'this credential may read' : 'is public'}. Check the URL against the host’s clone button.`,
    ],
    [
      /Failed to connect|Couldn't connect|Connection (refused|reset|closed|timed out)|unreachable|No route|timed out|too slow|handshake|recv error|SSL_read|Recv failure|closed by|Empty reply|early EOF|RPC failed|returned error: (429|5\d\d)/i,
      'unreachable',
      `${host} did not answer properly. Check the address and its port, and that the host is up, then try again.`,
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
  const explanations = [...ANYWHERE, ...(location.kind === 'local' ? [] : overNetwork(host, hasCredential, stderr))]
  const known = explanations.find(([pattern]) => pattern.test(stderr))
  if (known) return new RemoteError(known[1], known[2])
  // Lines from the other side start with "remote:" and could repeat a credential, so only git's own are quoted.
  const reason = /^(?:fatal|error): (?!remote)(.{1,200})/m.exec(error.stderr)?.[1] ?? 'no reason given'
  return new RemoteError('unknown', `git could not read the repository (${reason}). Check the address, then try again.`)
}
