import { runGit } from '@/lib/repo/git/run-git'
import type { Remote } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { runRemoteGit } from '@/lib/repo/remote/run-remote-git'

const TIMEOUT_MS = 5 * 60_000
const MAY_NOT_WRITE = /read.only|write access|not allowed to (?:push|upload)|permission to .* denied|error: 403/i
/** From 2.51 on, a host's git names the reason, where it used to say "failed to update ref". */
const OVERTAKEN =
  /fetch first|non-fast-forward|(?:failed to update|cannot lock) ref|incorrect old value|reference (?:already exists|does not exist)/
const QUOTED_CHARACTERS = 400

function mayNotWrite({ credential }: Remote): RemoteError {
  const advice =
    credential === null
      ? 'Give it a token or a deploy key that may write'
      : `Give its ${credential.type === 'key' ? 'deploy key' : 'token'} write access, or replace it`
  return new RemoteError('credential', `Groundplan may not push to this repository. ${advice}, in its settings.`)
}

/** What the host's rules and hooks said, unless it repeats the credential. */
function hostsWords(stderr: string, { credential }: Remote): string {
  const isSecret = (line: string): boolean =>
    /authorization|basic /i.test(line) || (credential?.type === 'token' && line.includes(credential.token))
  const lines = Array.from(stderr.matchAll(/^remote: *(.*\S)/gm), ([, line = '']) => line)
  return lines
    .filter((line) => !isSecret(line))
    .join(' ')
    .replace(/\p{Cc}(?:\[[\d;]*[mK])?/gu, '')
    .slice(0, QUOTED_CHARACTERS)
}

function refusalOf(summary: string, branch: string, words: string): RemoteError {
  if (OVERTAKEN.test(summary) && !/exists;/.test(words)) {
    return new RemoteError('branch', `Someone else pushed to ${branch} at the same moment.`)
  }
  if (summary.includes('checked out')) {
    return new RemoteError('branch', `${branch} is checked out in that folder. Switch the folder to another branch.`)
  }
  if (summary.includes('unpacker error')) {
    return new RemoteError('setup', 'The repository could not store the commit. Check its permissions and its disk.')
  }
  return new RemoteError('branch', `The repository refused the push to ${branch}${words ? `: “${words}”` : '.'}`)
}

/** Moves a branch of the remote forward to a commit of our clone. It never forces. Throws a `RemoteError`. */
export async function pushBranch(
  gitDir: string,
  remote: Remote,
  { commit, branch, signal }: { commit: string; branch: string; signal?: AbortSignal },
): Promise<void> {
  const ref = `refs/heads/${branch}`
  let stderr = ''
  const output = await runRemoteGit(remote, {
    gitDir,
    args: ['push', '--porcelain', '--no-follow-tags'],
    values: [`${commit}:${ref}`],
    okExitCodes: [1],
    timeoutMs: TIMEOUT_MS,
    signal,
    onStderr: (text) => (stderr += text),
  }).catch((error: unknown) => {
    const isDenied = error instanceof RemoteError && (error.problem === 'credential' || MAY_NOT_WRITE.test(stderr))
    throw isDenied ? mayNotWrite(remote) : error
  })
  const [, flag, summary = ''] = /^(.)\t\S+\t(.*)$/m.exec(output.toString()) ?? []
  if (flag === undefined || summary.includes('remote failure')) {
    throw new RemoteError('unreachable', 'The connection to the repository was cut off during the push.')
  }
  if (flag === '!') throw refusalOf(summary, branch, hostsWords(stderr, remote))
  // The next fetch would bring it anyway, so a fetch that holds the ref just now is no failure.
  await runGit({ gitDir, args: ['update-ref'], values: [ref, commit], okExitCodes: [1, 128] })
}
