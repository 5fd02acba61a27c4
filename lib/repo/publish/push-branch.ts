import { runGit } from '@/lib/repo/git/run-git'
import type { Remote } from '@/lib/repo/remote/remote'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { runRemoteGit } from '@/lib/repo/remote/run-remote-git'
import { explainDenial, explainRefusal } from './explain-refusal'

const TIMEOUT_MS = 5 * 60_000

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
    throw error instanceof RemoteError ? explainDenial(error, stderr, remote) : error
  })
  const [, flag, summary = ''] = /^(.)\t\S+\t(.*)$/m.exec(output.toString()) ?? []
  if (flag === undefined || summary.includes('remote failure')) {
    throw new RemoteError('unreachable', 'The connection to the repository was cut off during the push.')
  }
  if (flag === '!') throw explainRefusal(summary, branch, stderr, remote)
  // The next fetch would bring it anyway, so a fetch that holds the ref just now is no failure.
  await runGit({ gitDir, args: ['update-ref'], values: [ref, commit], okExitCodes: [1, 128] })
}
