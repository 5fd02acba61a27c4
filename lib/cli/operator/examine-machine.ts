import { spawnSync } from 'node:child_process'
import { existsSync, statfsSync } from 'node:fs'
import path from 'node:path'
import { closest, distance } from 'fastest-levenshtein'
import { isWritableFolder, readIfPresent } from '@/lib/cli/files'
import { checkGit, checkPort, prepareDataFolder } from '@/lib/cli/launcher/preflight'
import type { Settings } from '@/lib/cli/launcher/settings'
import { parseEnvironment, SETTING_NAMES } from '@/lib/server/core/environment'
import { examine, fine, problem, warning, type CheckResult, type Outcome } from './check-result'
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
  if (gitCaFile && !readIfPresent(gitCaFile)?.includes('CERTIFICATE-----'))
    return problem(`GROUNDPLAN_GIT_CA_FILE is ${gitCaFile}, which is not a file of PEM certificates.`)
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

/** A misspelt setting is otherwise ignored in silence. */
function misspeltSettings(): CheckResult[] {
  return Object.keys(process.env).flatMap((name) => {
    const meant = closest(name, SETTING_NAMES)
    if (!name.startsWith('GROUNDPLAN_') || name === meant || distance(name, meant) > 2) return []
    return [{ check: 'settings', ...warning(`${name} is not a setting. Did you mean ${meant}?`) }]
  })
}

export async function examineMachine(settings: Settings): Promise<CheckResult[]> {
  return [
    await examine('settings', () => lookAtSettings(settings)),
    ...misspeltSettings(),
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
