// npm runs this before it packs the package, from a checkout or from a git URL, and also after every install here.
import { execFileSync } from 'node:child_process'
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import path from 'node:path'
import { fileURLToPath } from 'node:url'
import { ensureInstalled } from '../bin/install.mjs'

const root = realpathSync(fileURLToPath(new URL('..', import.meta.url)))
const { npm_command: command = '', npm_config_local_prefix: prefix, _PACOTE_NO_PREPARE_: forGitUrl } = process.env
const isInstallHere = !['pack', 'publish'].includes(command) && (prefix === root || forGitUrl !== undefined)

/**
 * @param {string} folder
 * @returns {string[]} Paths within it.
 */
function entriesOf(folder) {
  return existsSync(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []
}

/** Next reaches outside packages through links such as pg-587764f78a6c7a9c, and a tarball holds no links. */
function nameOutsidePackagesPlainly() {
  const links = path.join(root, '.next/node_modules')
  const aliases = entriesOf(links).filter((entry) => lstatSync(path.join(links, entry)).isSymbolicLink())
  for (const entry of entriesOf(path.join(root, '.next/server')).filter((name) => name.endsWith('.js'))) {
    const file = path.join(root, '.next/server', entry)
    const code = readFileSync(file, 'utf8')
    const plain = aliases.reduce((text, alias) => text.replaceAll(alias, alias.replace(/-[0-9a-f]{16}$/, '')), code)
    if (plain !== code) writeFileSync(file, plain)
  }
}

function dropOutdatedChunks() {
  const current = readFileSync(path.join(root, 'dist/cli.stamp'), 'utf8')
  for (const name of readdirSync(path.join(root, 'dist'))) {
    if (name.startsWith('cli-') && !current.includes(name)) rmSync(path.join(root, 'dist', name))
  }
}

if (!isInstallHere) {
  // The settings of the npm that called, such as --global, are not meant for this folder's own install.
  for (const name of ['global', 'location', 'prefix', 'dry_run'])
    Reflect.deleteProperty(process.env, `npm_config_${name}`)
  await ensureInstalled()
  // Standard output is kept for the tarball's name.
  execFileSync(process.execPath, ['bin/groundplan.mjs', 'build'], {
    cwd: root,
    env: { ...process.env, GROUNDPLAN_NEXT_DIR: '.next' },
    stdio: ['ignore', 2, 2],
  })
  nameOutsidePackagesPlainly()
  dropOutdatedChunks()
}
