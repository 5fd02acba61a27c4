import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { chownSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { poll } from '@/lib/cli/poll'
import { freePort } from '@/lib/cli/ports'
import { serverAccount } from '@/lib/cli/postgres/account'
import { startFront } from './front'

export type GiteaServer = Awaited<ReturnType<typeof startGitea>>

export const GITEA_PASSWORD = 'a-password-for-tests'
/** `team` owns the repositories and gives Groundplan its tokens. */
const USERS = ['team', 'developer']

const settings = (folder: string, port: number, url: string) => `
WORK_PATH = ${folder}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = ${url}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
[api]
MAX_RESPONSE_ITEMS = 2
[webhook]
ALLOWED_HOST_LIST = loopback
[actions]
ENABLED = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`

/** The `gitea` on the PATH, on loopback behind https. Its pages hold two items, so that every list has several. */
export async function startGitea(tls: Parameters<typeof startFront>[0]) {
  const folder = mkdtempSync(path.join(os.tmpdir(), 'groundplan-gitea-'))
  const port = await freePort()
  const front = await startFront(tls, port)
  const config = path.join(folder, 'app.ini')
  writeFileSync(config, settings(folder, port, front.url))
  // Like PostgreSQL, it refuses to run as root.
  const account = serverAccount()
  if (account.uid !== undefined) for (const each of [folder, config]) chownSync(each, account.uid, account.gid!)
  const options = {
    ...account,
    cwd: folder,
    env: { PATH: process.env.PATH, HOME: folder, USER: 'gitea', NODE_ENV: 'test' },
  } as const

  function run(...args: string[]) {
    const { status, error, stdout, stderr } = spawnSync('gitea', [...args, '--config', config], {
      ...options,
      encoding: 'utf8',
    })
    if (error) throw new Error('These tests need Gitea 1.25 or later on the PATH, in a folder that any user can read.')
    if (status !== 0) throw new Error(`gitea ${args[0]} failed:\n${stdout}${stderr}`)
    return stdout.trim()
  }
  run('migrate')
  for (const name of USERS)
    run(
      'admin',
      'user',
      'create',
      '--username',
      name,
      '--email',
      `${name}@example.test`,
      '--password',
      GITEA_PASSWORD,
      '--must-change-password=false',
    )
  const newToken = (user: string, name: string, scopes: string) =>
    run('admin', 'user', 'generate-access-token', '--raw', '--username', user, '--token-name', name, '--scopes', scopes)
  const tokens = {
    team: newToken('team', 'setup', 'all'),
    developer: newToken('developer', 'setup', 'all'),
    groundplan: newToken('team', 'groundplan', 'write:repository,write:issue'),
    readOnly: newToken('team', 'reading', 'read:repository,read:issue'),
  }

  const server = spawn('gitea', ['web', '--config', config], { ...options, stdio: 'ignore' })
  const direct = `http://127.0.0.1:${port}`
  const isUp = async () => (await fetch(`${direct}/api/healthz`).catch(() => null))?.ok
  if (!(await poll(isUp, 120_000))) throw new Error('Gitea did not start.')

  async function api(user: 'team' | 'developer', method: string, route: string, body?: object) {
    const headers = { authorization: `token ${tokens[user]}`, 'content-type': 'application/json' }
    const response = await fetch(`${direct}/api/v1${route}`, { method, headers, body: JSON.stringify(body) })
    const text = await response.text()
    if (!response.ok) throw new Error(`${method} ${route}: ${response.status} ${text}`)
    return text && JSON.parse(text)
  }

  return {
    front,
    direct,
    tokens,
    api,
    async stop() {
      front.stop()
      server.kill('SIGKILL')
      await once(server, 'exit')
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 })
    },
  }
}
