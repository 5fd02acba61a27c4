import { existsSync } from 'node:fs'
import net from 'node:net'
import os from 'node:os'
import path from 'node:path'
import type { Variables } from '@/lib/cli/child'
import { LaunchError } from '@/lib/cli/launch-error'
import { loadSettingsFile } from '@/lib/cli/settings-file'

export interface Surroundings {
  variables: Variables
  home: string
  /** Where the operator typed the command. Relative paths start there. */
  startedIn: string
  /** The git repository that holds that folder. */
  repository?: string
  platform: NodeJS.Platform
}

export interface Settings {
  host: string
  port: number
  /** Where this machine reaches the web server. */
  localUrl: string
  publicUrl: string
  dataDir: string
  /** Undefined for the embedded database. */
  databaseUrl: string | undefined
  /** Folders that the operator has opened to every admin. */
  localRoots: string[]
  /** With none listed, the folders that the operator alone may connect. */
  operatorRoots: string[]
  /** The repository that the command was typed in, which is offered first. */
  offeredRepository: string | undefined
  /** What the operator should know about the defaults that were chosen. */
  notices: string[]
}

const REACHED_AT: Record<string, string> = { '0.0.0.0': '127.0.0.1', '::': '::1' }

function readPort(text: string): number {
  const port = /^\d+$/.test(text.trim()) ? Number(text) : 0
  if (port >= 1 && port <= 65535) return port
  throw new LaunchError(
    `PORT is "${text}", which is not a port. Set it to a whole number from 1 to 65535, such as 3000.`,
  )
}

function urlOf(host: string, port: number): string {
  const url = `http://${net.isIPv6(host) ? `[${host}]` : host}:${port}`
  if (/^[\w.:-]+$/.test(host) && URL.canParse(url)) return new URL(url).origin
  throw new LaunchError(
    `HOST is "${host}", which is not a name or an address. Set it to one such as 127.0.0.1 or 0.0.0.0.`,
  )
}

function readPublicUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin
  throw new LaunchError(
    'GROUNDPLAN_URL must be an address with no path. Set it to one such as https://plans.example.com.',
  )
}

function isLoopback(host: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(host) || (net.isIPv4(host) && host.startsWith('127.'))
}

function defaultDataDir({ variables, home, platform }: Surroundings): string {
  if (variables.XDG_DATA_HOME) return path.join(variables.XDG_DATA_HOME, 'groundplan')
  return path.join(home, platform === 'darwin' ? 'Library/Application Support' : '.local/share', 'groundplan')
}

function defaultLocalRoots({ home, startedIn, repository }: Surroundings): string[] {
  // A checkout at /app, or a service account whose home is /, must not open the whole disk.
  const isTop = (folder: string): boolean => folder === path.dirname(folder)
  const around = path.dirname(repository ?? startedIn)
  return [...new Set([home, isTop(around) ? (repository ?? around) : around])].filter((folder) => !isTop(folder))
}

export function readSettings(surroundings: Surroundings): Settings {
  const { variables, home, startedIn } = surroundings
  // No shell expands the tilde in a .env file.
  const resolve = (folder: string): string =>
    path.resolve(
      startedIn,
      folder.replace(/^~(?=\/|$)/, () => home),
    )
  const host = (variables.HOST || '127.0.0.1').replace(/^\[(.*)\]$/, '$1')
  const port = readPort(variables.PORT || '3000')
  const localUrl = urlOf(REACHED_AT[host] ?? host, port)
  const publicUrl = variables.GROUNDPLAN_URL ? readPublicUrl(variables.GROUNDPLAN_URL) : localUrl
  // Behind a proxy the host is still loopback, but the public address is not.
  const isPrivate = isLoopback(host) && isLoopback(new URL(publicUrl).hostname)
  const notices: string[] = []

  const listed = variables.GROUNDPLAN_LOCAL_ROOTS?.split(path.delimiter).map((folder) => folder.trim())
  const localRoots = listed?.filter(Boolean).map(resolve) ?? []
  const operatorRoots = !listed && isPrivate ? defaultLocalRoots(surroundings) : []
  if (!listed) {
    notices.push(
      operatorRoots.length > 0
        ? `Only the first account can connect folders, under ${operatorRoots.join(' and ')}. GROUNDPLAN_LOCAL_ROOTS changes that.`
        : 'No local folder can be connected until you list it in GROUNDPLAN_LOCAL_ROOTS.',
    )
  }
  if (host in REACHED_AT && !variables.GROUNDPLAN_URL) {
    notices.push('Set GROUNDPLAN_URL to the address that your team opens: sign-in and invitation links need it.')
  }

  return {
    host,
    port,
    localUrl,
    publicUrl,
    dataDir: resolve(variables.GROUNDPLAN_DATA_DIR || defaultDataDir(surroundings)),
    databaseUrl: variables.DATABASE_URL || undefined,
    localRoots,
    operatorRoots,
    offeredRepository: surroundings.repository,
    notices,
  }
}

function repositoryAround(folder: string): string | undefined {
  if (existsSync(path.join(folder, '.git'))) return folder
  return folder === path.dirname(folder) ? undefined : repositoryAround(path.dirname(folder))
}

/** The settings of this process, with those of the .env file. */
export function loadSettings(): Settings {
  loadSettingsFile()
  const startedIn = process.env.INIT_CWD || process.cwd()
  return readSettings({
    variables: process.env,
    home: os.homedir(),
    startedIn,
    repository: repositoryAround(startedIn),
    platform: process.platform,
  })
}
