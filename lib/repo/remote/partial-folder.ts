import { constants, existsSync } from 'node:fs'
import { copyFile, mkdir, readdir, rename, rm } from 'node:fs/promises'
import path from 'node:path'
import { runGit } from '@/lib/repo/git/run-git'
import { RemoteError } from './remote-error'

export const LACKS_FILES =
  'That repository lacks many of its files: it is a partial clone, or is damaged. Connect a full clone, or the URL that it came from.'
const MOST_MISSING_SHARE = 0.1

/** Whether a repository was cloned with a filter, so that some of its files' contents may be absent. */
export async function isPartial(gitDir: string): Promise<boolean> {
  const names = await readdir(path.join(gitDir, 'objects', 'pack')).catch(() => [])
  return names.some((name) => name.endsWith('.promisor'))
}

async function requireMostFiles(source: string, signal?: AbortSignal): Promise<void> {
  const args = ['rev-list', '--objects', '--no-walk', '--missing=print', '--branches', '--max-count=1']
  const objects = (await runGit({ gitDir: source, args, signal })).toString().split('\n')
  const missing = objects.filter((line) => line.startsWith('?')).length
  if (missing > objects.length * MOST_MISSING_SHARE) throw new RemoteError('location', LACKS_FILES)
}

async function copyObjects(source: string, gitDir: string, signal?: AbortSignal): Promise<void> {
  const entries = await readdir(path.join(source, 'objects'), { recursive: true, withFileTypes: true })
  const names = entries
    .filter((entry) => entry.isFile())
    .map((entry) => path.relative(source, path.join(entry.parentPath, entry.name)))
    .filter((name) => /^objects.(?:[\da-f]{2}.[\da-f]{38}|pack.pack-[\da-f]+\.(?:pack|promisor|idx))$/.test(name))
    // git sees a pack once its index is there.
    .sort((a, b) => Number(a.endsWith('.idx')) - Number(b.endsWith('.idx')))
  const unfinished = path.join(gitDir, 'objects', 'pack', 'tmp_copy')
  for (const name of names) {
    signal?.throwIfAborted()
    const target = path.join(gitDir, name)
    if (existsSync(target)) continue
    await mkdir(path.dirname(target), { recursive: true })
    await copyFile(path.join(source, name), unfinished, constants.COPYFILE_FICLONE)
    await rename(unfinished, target)
  }
  const shallow = path.join(gitDir, 'shallow')
  await rm(shallow, { force: true })
  if (existsSync(path.join(source, 'shallow'))) await copyFile(path.join(source, 'shallow'), shallow)
}

async function branchesOf(gitDir: string, signal?: AbortSignal): Promise<string[]> {
  const args = ['for-each-ref', '--format=%(refname) %(objectname)', 'refs/heads']
  return (await runGit({ gitDir, args, signal })).toString().split('\n').filter(Boolean)
}

/** git cannot fetch from a partial clone, so its objects and branches are copied as they are. */
export async function copyPartialFolder(source: string, gitDir: string, signal?: AbortSignal): Promise<void> {
  await requireMostFiles(source, signal)
  // Read before the objects are, so that no branch can be ahead of what was copied.
  const theirs = await branchesOf(source, signal)
  await copyObjects(source, gitDir, signal)
  const nameOf = (branch: string): string => branch.slice(0, branch.indexOf(' '))
  const kept = new Set(theirs.map(nameOf))
  const gone = (await branchesOf(gitDir, signal)).map(nameOf).filter((name) => !kept.has(name))
  for (const orders of [gone.map((name) => `delete ${name}\n`), theirs.map((branch) => `update ${branch}\n`)]) {
    await runGit({ gitDir, args: ['update-ref', '--stdin'], stdin: orders.join(''), signal })
  }
}
