import { readdir, realpath } from 'node:fs/promises'
import path from 'node:path'
import { GitError } from '@/lib/repo/git/git-error'
import { runGit } from '@/lib/repo/git/run-git'
import type { RemotePolicy } from './remote'
import { RemoteError } from './remote-error'

const SEARCH_DEPTH = 3
const FOLDERS_A_LEVEL = 500
const SUGGESTIONS = 50

function isInside(folder: string, parent: string): boolean {
  const relative = path.relative(parent, folder)
  return relative.split(path.sep)[0] !== '..' && !path.isAbsolute(relative)
}

/** Follows links as far as the path exists, so that no answer tells what exists outside the roots. */
async function followLinks(folder: string): Promise<string> {
  try {
    return await realpath(folder)
  } catch {
    const parent = path.dirname(folder)
    return parent === folder ? folder : path.join(await followLinks(parent), path.basename(folder))
  }
}

async function checkAllowed(folder: string, policy: RemotePolicy): Promise<string> {
  const real = await followLinks(folder)
  const roots = await Promise.all(policy.localRoots.map((root) => followLinks(path.resolve(root))))
  if (isInside(real, await followLinks(path.resolve(policy.dataDir)))) {
    throw new RemoteError('location', 'That folder is Groundplan’s own data. Choose the repository it came from.')
  }
  if (roots.some((root) => isInside(real, root))) return real
  throw new RemoteError(
    'location',
    roots.length === 0
      ? 'No folder of this server is open to you. Use a URL, or ask whoever runs Groundplan to list it in GROUNDPLAN_LOCAL_ROOTS.'
      : `That folder is outside those that may be connected (${roots.join(', ')}). Choose one inside, or ask whoever runs Groundplan to add it to GROUNDPLAN_LOCAL_ROOTS.`,
  )
}

/** A repository inside the allowed roots, with links resolved. */
export async function openFolder(
  typed: string,
  policy: RemotePolicy,
): Promise<{ folder: string; gitDir: string; commonDir: string }> {
  const folder = await checkAllowed(typed, policy)
  await readdir(folder).catch(() => {
    const message = `There is no folder at ${folder} that Groundplan can read. Check the path and its permissions.`
    throw new RemoteError('location', message)
  })
  try {
    const args = ['rev-parse', '--path-format=absolute', '--git-dir', '--git-common-dir']
    const [gitDir = '', commonDir = ''] = (await runGit({ gitDir: folder, args })).toString().split('\n')
    // A ".git" file or link can point anywhere.
    return { folder, commonDir: await checkAllowed(commonDir, policy), gitDir: await checkAllowed(gitDir, policy) }
  } catch (error) {
    if (!(error instanceof GitError)) throw error
    if (error.kind === 'git-missing') throw new RemoteError('setup', error.message)
    // From 2.35.2 to 2.37, git takes safe.directory only from the configuration files that it is told to ignore.
    if (/unsafe repository|dubious ownership/.test(error.stderr)) {
      throw new RemoteError(
        'setup',
        `${folder} belongs to another user. To read it, the server needs git 2.38 or later.`,
      )
    }
    const message = `${folder} is not a git repository. Give the top folder of a clone, or run "git init" there first.`
    throw new RemoteError('location', message)
  }
}

async function lookInto(folder: string): Promise<{ folder: string; isRepository: boolean; children: string[] }> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(() => [])
  const names = new Set(entries.map(({ name }) => name))
  return {
    folder,
    isRepository: names.has('.git') || ['HEAD', 'objects', 'refs'].every((name) => names.has(name)),
    children: entries
      .filter((entry) => entry.isDirectory() && !entry.name.startsWith('.') && entry.name !== 'node_modules')
      .map(({ name }) => path.join(folder, name)),
  }
}

/** Repositories near the top of the allowed roots, shallowest first. Links and hidden folders are not entered. */
export async function findRepositories(policy: RemotePolicy): Promise<string[]> {
  const dataDir = await followLinks(path.resolve(policy.dataDir))
  const found = new Set<string>()
  let level = await Promise.all(policy.localRoots.map((root) => followLinks(path.resolve(root))))
  for (let depth = 0; depth <= SEARCH_DEPTH && found.size < SUGGESTIONS; depth++) {
    const folders = level.filter((folder) => !isInside(folder, dataDir)).slice(0, FOLDERS_A_LEVEL)
    const seen = await Promise.all(folders.map(lookInto))
    for (const { folder, isRepository } of seen) if (isRepository) found.add(folder)
    level = seen.flatMap(({ isRepository, children }) => (isRepository && depth > 0 ? [] : children))
  }
  return [...found].slice(0, SUGGESTIONS)
}
