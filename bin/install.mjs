import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

/** @typedef {Record<string, { version?: string, dev?: boolean, optional?: boolean, devOptional?: boolean }>} Packages */

const root = fileURLToPath(new URL('..', import.meta.url))

/**
 * @param {string} file
 * @returns {Packages | undefined}
 */
function packagesIn(file) {
  if (!existsSync(path.join(root, file))) return undefined
  /** @type {unknown} */
  const lock = JSON.parse(readFileSync(path.join(root, file), 'utf8'))
  return /** @type {{ packages: Packages }} */ (lock).packages
}

/**
 * @param {Packages} locked
 * @param {Packages} installed
 * @param {boolean} forDevelopment
 * @returns {boolean}
 */
export function satisfies(locked, installed, forDevelopment) {
  return Object.entries(locked).every(([place, { version, dev, optional, devOptional }]) => {
    const present = installed[place]
    if (present) return present.version === version
    return place === '' || optional === true || devOptional === true || (dev === true && !forDevelopment)
  })
}

/**
 * Installs the locked packages unless npm's own record says that they are there.
 * @param {{ forDevelopment: boolean }} options
 * @returns {Promise<void>}
 */
export async function ensureInstalled({ forDevelopment }) {
  const locked = packagesIn('package-lock.json')
  const installed = packagesIn('node_modules/.package-lock.json')
  if (!locked || (installed && satisfies(locked, installed, forDevelopment))) return

  console.error('Installing packages. This takes a minute or two.')
  const command = installed ? ['install', '--no-save'] : ['ci']
  const flags = ['--no-audit', '--no-fund', '--loglevel=error', ...(forDevelopment ? ['--include=dev'] : [])]
  // Standard output is kept for the command's own result.
  const npm = spawn('npm', [...command, ...flags], { cwd: root, stdio: ['ignore', 2, 2] })
  const cancel = () => npm.kill()
  process.once('SIGTERM', cancel)
  await once(npm, 'exit').catch(() => undefined)
  process.off('SIGTERM', cancel)
  if (npm.exitCode !== 0) {
    throw new Error(`The packages were not installed. Check that "npm ci" works in ${root}, and try again.`)
  }
}
