import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

/** @typedef {Record<string, { version?: string, optional?: boolean }>} Packages */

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
 * @returns {boolean}
 */
export function satisfies(locked, installed) {
  return Object.entries(locked).every(([place, { version, optional }]) => {
    const present = installed[place]
    if (present) return present.version === version
    return place === '' || optional === true
  })
}

/**
 * Installs the locked packages unless npm's own record says that they are there.
 * @returns {Promise<void>}
 */
export async function ensureInstalled() {
  const locked = packagesIn('package-lock.json')
  const installed = packagesIn('node_modules/.package-lock.json')
  if (!locked || (installed && satisfies(locked, installed))) return

  console.error('Installing packages. This takes a minute or two.')
  const command = installed ? ['install', '--no-save'] : ['ci']
  // A clone builds itself, so it needs every package even under NODE_ENV=production.
  const flags = ['--include=dev', '--no-audit', '--no-fund', '--loglevel=error']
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
