import { spawn, type ChildProcess } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { LaunchError } from '@/lib/cli/launch-error'
import { canEnter, type Account } from './account'

interface Invocation {
  program: string
  /** Given the path by which the program reaches the cluster's home folder. */
  args: (home: string) => string[]
  home: string
  logFile: string
  account: Account
}

/** Starts one of PostgreSQL's programs in a session of its own, so that Ctrl-C reaches it only after its clients. */
export function spawnProgram({ program, args, home, logFile, account }: Invocation): ChildProcess {
  // Under root's home the account cannot walk to the folder. Linux lets it enter through an open descriptor
  // instead, which loosens no permission.
  const handOver = account.uid !== undefined && !canEnter(account, home)
  if (handOver && process.platform !== 'linux') {
    throw new LaunchError(
      `PostgreSQL cannot run as root, and other users cannot enter ${home}. ` +
        'Start Groundplan as another user, or set GROUNDPLAN_DATA_DIR to a folder that they can enter.',
    )
  }
  const log = openSync(logFile, 'a', 0o600)
  const folder = handOver ? [openSync(home, 'r')] : []
  try {
    return spawn(program, args(handOver ? '/proc/self/fd/3' : home), {
      ...account,
      cwd: '/',
      detached: true,
      // The operator's PGPORT, PGDATA and the like are meant for another server.
      env: { PATH: process.env.PATH, LC_ALL: 'C', NODE_ENV: process.env.NODE_ENV },
      stdio: ['ignore', log, log, ...folder],
    })
  } finally {
    for (const descriptor of [log, ...folder]) closeSync(descriptor)
  }
}
