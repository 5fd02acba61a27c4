import { spawnSync } from 'node:child_process'
import { LaunchError } from '@/lib/cli/launch-error'

/** Whom the server runs as. Empty for the current user. */
export interface Account {
  uid?: number
  gid?: number
}

function idOf(user: string, kind: '-u' | '-g'): number | undefined {
  const result = spawnSync('id', [kind, user], { encoding: 'utf8' })
  return result.status === 0 ? Number(result.stdout) : undefined
}

/** PostgreSQL refuses to run as root, so root lends it another account. */
export function serverAccount(): Account {
  if (process.getuid?.() !== 0) return {}
  for (const user of ['postgres', 'nobody']) {
    const uid = idOf(user, '-u')
    if (uid !== undefined) return { uid, gid: idOf(user, '-g') }
  }
  throw new LaunchError(
    'PostgreSQL will not run as root, and this machine has no "postgres" or "nobody" user to run it as. ' +
      'Start Groundplan as another user, or set DATABASE_URL.',
  )
}

export function canEnter(account: Account, folder: string): boolean {
  return spawnSync('/bin/sh', ['-c', 'cd "$0"', folder], { ...account, cwd: '/' }).status === 0
}
