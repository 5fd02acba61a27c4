import { spawnSync } from 'node:child_process'
import { accessSync, constants, existsSync, statfsSync } from 'node:fs'
import path from 'node:path'
import { checkGit, checkPort, prepareDataFolder } from '@/lib/cli/launcher/preflight'
import type { Settings } from '@/lib/cli/launcher/settings'
import { parseEnvironment } from '@/lib/server/environment'
import { examine, fine, problem, warning, type Finding, type Outcome } from './finding'
import { existingSecret } from './installation'

const MEGABYTE = 2 ** 20
const LOW_MEGABYTES = 500

function lookAtSettings(settings: Settings): Outcome {
  const { gitCaFile } = parseEnvironment({
    ...process.env,
    DATABASE_URL: settings.databaseUrl ?? 'postgresql://embedded',
    GROUNDPLAN_DATA_DIR: settings.dataDir,
    GROUNDPLAN_SECRET: existingSecret(settings) ?? 'a start would generate one that is long enough',
    GROUNDPLAN_URL: settings.publicUrl,
  })
  if (gitCaFile && !existsSync(gitCaFile))
    return problem(`GROUNDPLAN_GIT_CA_FILE is ${gitCaFile}, which does not exist.`)
  const absent = settings.localRoots.find((folder) => !existsSync(folder))
  if (absent) return warning(`GROUNDPLAN_LOCAL_ROOTS lists ${absent}, which does not exist.`)
  return fine([`People open ${settings.publicUrl}.`, ...settings.notices].join(' '))
}

function nearestExisting(folder: string): string {
  return existsSync(folder) ? folder : nearestExisting(path.dirname(folder))
}

function lookAtDataFolder({ dataDir }: Settings): Outcome {
  const existing = nearestExisting(dataDir)
  if (existing === dataDir) prepareDataFolder(dataDir)
  else if (!isWritableFolder(existing)) {
    return problem(`${dataDir} cannot be created in ${existing}. Set GROUNDPLAN_DATA_DIR to another folder.`)
  }
  const { bavail, bsize } = statfsSync(existing)
  const free = Math.floor((bavail * bsize) / MEGABYTE)
  const words = `${dataDir} has ${free.toLocaleString('en')} MB free.`
  return free < LOW_MEGABYTES ? warning(`${words} Fetching fails when the disk is full, so make room.`) : fine(words)
}

function isWritableFolder(folder: string): boolean {
  try {
    accessSync(`${folder}/.`, constants.W_OK)
    return true
  } catch {
    return false
  }
}

async function lookAtPort({ host, port, localUrl }: Settings): Promise<Outcome> {
  try {
    await checkPort(host, port)
    return fine(`Port ${port} is free; Groundplan is not running on it.`)
  } catch (busy) {
    const health: unknown = await fetch(`${localUrl}/api/health`, { signal: AbortSignal.timeout(8000) })
      .then((response) => response.json())
      .catch(() => null)
    if (!(health instanceof Object && 'worker' in health && 'ready' in health)) throw busy
    if (health.ready === true) return fine(`Groundplan is running at ${localUrl}, and ready.`)
    return problem(
      health.worker === 'not running'
        ? `Groundplan is running at ${localUrl} with no worker, so nothing is drafted or checked. Start one.`
        : `Groundplan is running at ${localUrl}, but cannot reach its database.`,
    )
  }
}

export async function examineMachine(settings: Settings): Promise<Finding[]> {
  return [
    await examine('settings', () => lookAtSettings(settings)),
    await examine('git', () => fine(`git ${checkGit()}.`)),
    await examine('ssh', () =>
      spawnSync('ssh', ['-V']).error
        ? warning('ssh was not found on the PATH, so only https remotes and folders can be connected. Install OpenSSH.')
        : fine('ssh is installed.'),
    ),
    await examine('data folder', () => lookAtDataFolder(settings)),
    await examine('port', () => lookAtPort(settings)),
  ]
}
