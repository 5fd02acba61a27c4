import { GitError } from '@/lib/repo/git/git-error'
import { runGit, type GitCommand } from '@/lib/repo/git/run-git'
import { RemoteError } from './remote-error'

const MOST_REDIRECTS = 5
const PROBE_TIMEOUT_MS = 30_000
const FIRST_REQUEST = '/info/refs'

function isRedirect(error: unknown): boolean {
  return error instanceof GitError && /returned error: 30[12378]/.test(error.stderr)
}

/** git names a redirect's target only in its trace of the headers, which is kept in memory and never shown. */
async function redirectTarget(url: string, { gitDir, config, env, signal }: GitCommand): Promise<URL | null> {
  let trace = ''
  await runGit({
    gitDir,
    args: ['ls-remote'],
    values: [url, 'HEAD'],
    config,
    env: { ...env, GIT_TRACE_CURL: '1', GIT_TRACE_CURL_NO_DATA: '1' },
    okExitCodes: [128],
    ownProcessGroup: true,
    timeoutMs: PROBE_TIMEOUT_MS,
    signal,
    onStderr: (text) => (trace += text),
  }).catch((error: unknown) => {
    throw error instanceof GitError ? new GitError(error.kind, 'git could not follow a redirect. Try again.') : error
  })
  const target = /<= Recv header: location: *(\S+)/i.exec(trace)?.[1]
  return target === undefined ? null : URL.parse(target, url + FIRST_REQUEST)
}

/** The repository's new address, if it is on the same host and port, where the same checks and credential hold. */
function movedTo(target: URL | null, from: string): string {
  const { host, origin } = new URL(from)
  if (!target?.pathname.endsWith(FIRST_REQUEST)) {
    const message = `${host} redirects this URL to a page that is no repository, such as its sign-in. Check the URL against the host’s clone button, and the token.`
    throw new RemoteError('location', message)
  }
  const moved = target.origin + target.pathname.slice(0, -FIRST_REQUEST.length)
  if (target.origin === origin) return moved
  const message = `${host} redirects this URL to ${moved}, and a redirect to another host is not followed. If the repository has moved there, give that address.`
  throw new RemoteError('location', message)
}

/** Runs a command against an https remote. Left to itself, git would follow a redirect anywhere, credential and all. */
export async function runFollowingRedirects(location: string, command: GitCommand): Promise<Buffer> {
  let url = location
  for (let followed = 0; followed <= MOST_REDIRECTS; followed++) {
    try {
      return await runGit({ ...command, values: [url, ...(command.values ?? [])] })
    } catch (error) {
      if (!isRedirect(error)) throw error
    }
    url = movedTo(await redirectTarget(url, command), url)
  }
  const message = `${new URL(location).host} redirects this URL again and again. Use the repository’s current clone URL.`
  throw new RemoteError('location', message)
}
