import { devNull } from 'node:os'
import { GitError } from '@/lib/repo/git/git-error'
import { runGit, type GitCommand } from '@/lib/repo/git/run-git'
import { explainFailure } from './explain-failure'
import { httpsConfig } from './https-transport'
import { openFolder } from './local-folder'
import { parseLocation, type Location } from './parse-location'
import { runFollowingRedirects } from './redirect'
import type { Remote } from './remote'
import { resolveHost } from './route'
import { withScratchFolder } from './scratch-folder'
import { acceptedHostKey, sshEnvironment } from './ssh-transport'

/** git does not pass our settings on to the process that serves a folder, which may belong to another user. */
const LOCAL_UPLOAD_PACK = '--upload-pack=git -c safe.directory=* upload-pack'

/** A folder's own settings could otherwise run its hooks, or update its work tree. */
const LOCAL_RECEIVE_PACK = [
  '--receive-pack=git -c safe.directory=*',
  `-c core.hooksPath=${devNull} -c core.fsmonitor=false -c core.alternateRefsCommand=true`,
  '-c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack',
].join(' ')

async function run(remote: Remote, location: Location, command: GitCommand): Promise<Buffer> {
  const { args, values = [], config } = command
  if (location.kind === 'local') {
    const { gitDir } = await openFolder(location.location, remote.policy)
    return runGit({
      ...command,
      args: [...args, args[0] === 'push' ? LOCAL_RECEIVE_PACK : LOCAL_UPLOAD_PACK],
      values: [gitDir, ...values],
      config: { ...config, 'protocol.file.allow': 'always' },
    })
  }
  return withScratchFolder(async (scratch) => {
    // Outside a repository of ours, git must not pick up the settings of one around the working folder.
    const env = { GIT_DIR: command.gitDir === undefined ? devNull : '.' }
    if (location.kind === 'https') {
      const https = await httpsConfig(remote, location, scratch)
      return runFollowingRedirects(location.location, { ...command, env, config: { ...config, ...https } })
    }
    const [address] = await resolveHost(location.host, remote.policy.internalHosts)
    const output = await runGit({
      ...command,
      values: [location.location, ...values],
      config: { ...config, 'protocol.ssh.allow': 'always' },
      env: { ...env, ...(await sshEnvironment(remote, address, scratch)) },
    })
    const seen = remote.hostKey === null ? await acceptedHostKey(scratch) : null
    if (seen !== null) remote.onHostKey?.(seen)
    return output
  })
}

/**
 * Runs a git command whose first value is the remote, checking the operator's policy each time.
 * Throws a `RemoteError`, or a `GitError` when cancelled.
 */
export async function runRemoteGit(remote: Remote, command: GitCommand): Promise<Buffer> {
  const location = parseLocation(remote.location)
  try {
    return await run(remote, location, { ...command, ownProcessGroup: true })
  } catch (error) {
    if (!(error instanceof GitError) || error.kind === 'cancelled') throw error
    throw explainFailure(error, location, remote.credential !== null)
  }
}
