import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, rmdirSync } from 'node:fs'
import path from 'node:path'
import { isInstalledPackage } from '@/bin/bundle.mjs'
import { errorCode, errorMessage, LaunchError } from '@/lib/cli/launch-error'
import { poll } from '@/lib/cli/poll'
import { tryListening } from '@/lib/cli/ports'

// The first that can be told to ignore the user's own configuration.
const OLDEST_GIT = '2.32'

/** Gives its version. */
export function checkGit(): string {
  const result = spawnSync('git', ['--version'], { encoding: 'utf8' })
  const version = result.status === 0 ? /\d+\.\d+/.exec(result.stdout)?.[0] : undefined
  if (version && version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0) return version
  const found = version ? `this is git ${version}` : 'git was not found on the PATH'
  throw new LaunchError(
    `Groundplan needs git ${OLDEST_GIT} or later, and ${found}. Install it from https://git-scm.com/downloads and start again.`,
  )
}

export function prepareDataFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 })
    rmdirSync(mkdtempSync(path.join(folder, 'probe-')))
  } catch (error) {
    throw new LaunchError(
      `Groundplan cannot write to its data folder, ${folder} (${errorMessage(error)}). ` +
        'Make it writable, or set GROUNDPLAN_DATA_DIR to another folder.',
    )
  }
}

export async function checkPort(host: string, port: number): Promise<void> {
  const isFree = async (): Promise<boolean> => {
    try {
      await tryListening(host, port)
      return true
    } catch (error) {
      if (errorCode(error) === 'EADDRINUSE') return false
      throw new LaunchError(
        errorCode(error) === 'EACCES'
          ? `This user may not serve on port ${port}. Set PORT to one above 1023, such as 3000.`
          : `Groundplan cannot serve on ${host} (${errorMessage(error)}). Set HOST to an address of this machine, such as 127.0.0.1.`,
      )
    }
  }
  // The web server of a launcher that was killed just now needs a moment to let go.
  if (await poll(isFree, 1500)) return
  throw new LaunchError(
    `Port ${port} is in use. Stop the program that has it, or choose another: PORT=${port === 65535 ? 3000 : port + 1} ${isInstalledPackage ? 'groundplan' : 'npm'} start`,
  )
}
