import { spawn, type ChildProcess } from 'node:child_process'
import { once } from 'node:events'
import {
  chownSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import path from 'node:path'
import pg from 'pg'
import { keptSecret, readIfPresent } from '@/lib/cli/files'
import { errorCode, LaunchError } from '@/lib/cli/launch-error'
import { poll } from '@/lib/cli/poll'
import { freePort } from '@/lib/cli/ports'
import { processIdentity } from '@/lib/cli/process-lock'
import { canEnter, serverAccount, type Account } from './account'
import { findPrograms, type Programs } from './programs'

interface Invocation {
  program: string
  /** Given the path by which the program reaches the cluster's home folder. */
  args: (home: string) => string[]
  home: string
  logFile: string
  account: Account
}

/** Starts one of PostgreSQL's programs in a session of its own, so that Ctrl-C reaches it only after its clients. */
function spawnProgram({ program, args, home, logFile, account }: Invocation): ChildProcess {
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

const USER = 'groundplan'
const PATIENCE_MS = 120_000

interface ClusterOptions {
  /** Gets postgres/data, postgres.log and postgres.password. The caller sees to it that nobody else is using it. */
  folder: string
  /** False gives up crash safety for speed. */
  durable: boolean
  say: (line: string) => void
}

export interface Cluster {
  /** Of the database "postgres". */
  url: string
  isRunning: () => boolean
  stop: () => Promise<void>
}

interface Site {
  home: string
  data: string
  logFile: string
  password: string
  account: Account
}

interface Server {
  pid: number
  port: number
}

function urlOf(site: Site, port: number): string {
  return `postgresql://${USER}:${site.password}@127.0.0.1:${port}/postgres`
}

function failure(site: Site, what: string): LaunchError {
  const lastLines = readIfPresent(site.logFile)?.trim().split('\n').slice(-6).join('\n') ?? ''
  return new LaunchError(`${what} Mend what its log (${site.logFile}) names, and start again.\n${lastLines}`)
}

/** The server that the cluster's own pid file names, if that process is alive. */
function recordedServer(site: Site): Server | undefined {
  const lines = readIfPresent(path.join(site.data, 'postmaster.pid'))?.split('\n') ?? []
  const server = { pid: Number(lines[0]), port: Number(lines[3]) }
  return processIdentity(server.pid) ? server : undefined
}

async function probe(site: Site, port: number): Promise<'ready' | 'busy' | 'absent'> {
  const client = new pg.Client({ connectionString: urlOf(site, port), connectionTimeoutMillis: 5000, ssl: false })
  client.on('error', () => undefined)
  try {
    await client.connect()
    return 'ready'
  } catch (error) {
    if (errorCode(error) === '28P01') {
      throw new LaunchError(
        `The embedded database refused the password in ${site.home}.password. Restore that file from a backup, and start again.`,
      )
    }
    return errorCode(error) === 'ECONNREFUSED' ? 'absent' : 'busy'
  } finally {
    await client.end()
  }
}

/** A server that a killed launcher left behind. One that is still starting or stopping is waited for. */
async function leftRunning(site: Site): Promise<Server | undefined> {
  const settled = await poll(async () => {
    const server = recordedServer(site)
    // After a reboot the pid file may name some other process, and then nothing listens on its port.
    const state = server?.port ? await probe(site, server.port) : 'absent'
    return state !== 'busy' && { server: state === 'ready' ? server : undefined }
  }, PATIENCE_MS)
  return settled?.server
}

function lendTo({ uid, gid }: Account, file: string): void {
  if (uid !== undefined) chownSync(file, uid, gid ?? uid)
}

async function initialise(site: Site, programs: Programs, durable: boolean): Promise<void> {
  // Made under another name, so that an interrupted first start leaves no half cluster behind.
  const draft = path.join(site.home, 'draft')
  const passwordFile = path.join(site.home, 'password')
  rmSync(draft, { recursive: true, force: true })
  writeFileSync(passwordFile, site.password, { mode: 0o600 })
  lendTo(site.account, passwordFile)
  const flags = [`--username=${USER}`, '--auth=scram-sha-256', '--encoding=UTF8', '--locale=C']
  const initdb = spawnProgram({
    ...site,
    program: path.join(programs.folder, 'initdb'),
    args: (home) => ['-D', `${home}/draft`, `--pwfile=${home}/password`, ...flags, ...(durable ? [] : ['--no-sync'])],
  })
  await once(initdb, 'exit')
  rmSync(passwordFile)
  if (initdb.exitCode !== 0) throw failure(site, 'The embedded database could not be created.')
  renameSync(draft, site.data)
}

async function launch(site: Site, programs: Programs, durable: boolean): Promise<Server> {
  const port = await freePort()
  const settings = [`port=${port}`, 'listen_addresses=127.0.0.1', 'unix_socket_directories=', 'log_checkpoints=off']
  if (!durable) settings.push('fsync=off', 'full_page_writes=off', 'max_connections=300')
  const child = spawnProgram({
    ...site,
    program: path.join(programs.folder, 'postgres'),
    args: (home) => ['-D', `${home}/data`, ...settings.flatMap((setting) => ['-c', setting])],
  })
  await once(child, 'spawn')
  child.unref()
  const ended = (): boolean => child.exitCode !== null || child.signalCode !== null
  try {
    const settled = await poll(async () => ended() || (await probe(site, port)) === 'ready', PATIENCE_MS)
    if (!settled || ended() || !child.pid) throw failure(site, 'The embedded database did not start.')
    return { pid: child.pid, port }
  } catch (error) {
    child.kill('SIGINT')
    await poll(ended, PATIENCE_MS)
    throw error
  }
}

async function stop(site: Site, server: Server): Promise<void> {
  if (recordedServer(site)?.pid !== server.pid) return
  // PostgreSQL's fast shutdown: it ends its sessions and writes a checkpoint.
  process.kill(server.pid, 'SIGINT')
  if (!(await poll(() => !processIdentity(server.pid), PATIENCE_MS))) {
    throw failure(site, `The embedded database (process ${server.pid}) did not stop.`)
  }
}

function prepareSite(folder: string): Site {
  const home = path.join(folder, 'postgres')
  mkdirSync(home, { recursive: true, mode: 0o700 })
  const owner = statSync(home)
  // A cluster stays with the account that made it, even if a "postgres" user has been added since.
  const lentBefore = process.getuid?.() === 0 && owner.uid !== 0
  const account = lentBefore ? { uid: owner.uid, gid: owner.gid } : serverAccount()
  if (!lentBefore && account.uid !== undefined) {
    // Root's own files here are a restored backup.
    for (const entry of readdirSync(home, { recursive: true, encoding: 'utf8' }))
      lendTo(account, path.join(home, entry))
    lendTo(account, home)
  }
  const password = keptSecret(`${home}.password`)
  return { home, data: path.join(home, 'data'), logFile: `${home}.log`, password, account }
}

/** The major version that made the folder's cluster. Undefined while it has none. */
export function clusterVersion(folder: string): number | undefined {
  const version = readIfPresent(path.join(folder, 'postgres/data/PG_VERSION'))
  return version === undefined ? undefined : Number.parseInt(version, 10)
}

/** The address of the server that runs in a folder, which stays its launcher's to stop. */
export async function runningClusterUrl(folder: string): Promise<string | undefined> {
  const site = prepareSite(folder)
  const server = await leftRunning(site)
  return server && urlOf(site, server.port)
}

/** Starts a private PostgreSQL server on loopback, creating its cluster at first, or adopts the one that is running. */
export async function startCluster({ folder, durable, say }: ClusterOptions): Promise<Cluster> {
  const site = prepareSite(folder)
  let running = await leftRunning(site)
  if (running) {
    say('Taking over the database that an earlier start left running.')
  } else {
    const major = clusterVersion(folder)
    const programs = await findPrograms({ account: site.account, major, variables: process.env, say })
    if (major === undefined) await initialise(site, programs, durable)
    running = await launch(site, programs, durable)
  }
  const server = running
  return {
    url: urlOf(site, server.port),
    isRunning: () => processIdentity(server.pid) !== undefined,
    stop: () => stop(site, server),
  }
}
