import { readdir, rm } from 'node:fs/promises'
import path from 'node:path'
import { GitError } from '@/lib/repo/git/git-error'
import { runGit, type GitCommand } from '@/lib/repo/git/run-git'
import { DISK_FULL, isDiskFull } from './disk-full'
import { EMPTY_ROOT, writeEmptyRoot } from './empty-root'
import { fetchBranches, fetchCommit, type FetchOptions } from './fetch-branches'
import { withFolderLock } from './folder-lock'
import { hasWholePacks } from './pack-checksums'
import { isPartial } from './partial-folder'
import type { Remote } from './remote'
import { RemoteError } from './remote-error'

const MAX_PACKS = 50
const UPKEEP_TIMEOUT_MS = 30 * 60_000
/** Someone may be waiting, so larger packs are checked only by a fetch. */
const QUICKLY_CHECKED_BYTES = 128 * 1024 * 1024
/** As far back as the index reads. */
const CHECKED_COMMITS = 5_000

async function succeeds(command: GitCommand): Promise<boolean> {
  try {
    await runGit(command)
    return true
  } catch (error) {
    if (error instanceof GitError && (error.kind === 'failed' || error.kind === 'not-a-repository')) return false
    throw error
  }
}

/** Fails on a missing object, unless the clone was copied from a partial one. */
async function objectCheck(gitDir: string): Promise<string[]> {
  return ['rev-list', '--objects', '--quiet', ...((await isPartial(gitDir)) ? ['--missing=allow-any'] : [])]
}

/** Whether the clone has this commit with every one of its files. */
export async function holdsCommit(gitDir: string, commit: string, signal?: AbortSignal): Promise<boolean> {
  const args = [...(await objectCheck(gitDir)), '--no-walk']
  return succeeds({ gitDir, args, values: [`${commit}^{commit}`], signal })
}

async function isSound(gitDir: string, signal?: AbortSignal): Promise<boolean> {
  return succeeds({ gitDir, args: [...(await objectCheck(gitDir)), '--all'], signal, timeoutMs: UPKEEP_TIMEOUT_MS })
}

async function startAfresh(gitDir: string): Promise<void> {
  await rm(gitDir, { recursive: true, force: true })
  await runGit({ args: ['init', '--quiet', '--bare', '--template='], values: [gitDir] })
  await writeEmptyRoot(gitDir)
}

/** Clears what a killed git left behind, and joins packs. Commits that a force-push orphaned stay: plans cite them. */
async function tidy(gitDir: string, signal?: AbortSignal): Promise<void> {
  const names = await readdir(gitDir, { recursive: true })
  const leftovers = names.filter((name) => /\.(lock|keep)$/.test(name) || /^objects.pack.tmp_/.test(name))
  for (const name of leftovers) await rm(path.join(gitDir, name), { force: true })
  if (names.filter((name) => name.endsWith('.pack')).length < MAX_PACKS) return
  const args = ['repack', '--quiet', '-a', '-d', '--keep-unreachable']
  await succeeds({ gitDir, args, signal, timeoutMs: UPKEEP_TIMEOUT_MS })
}

async function fetchOrRebuild(gitDir: string, remote: Remote, options: FetchOptions): Promise<void> {
  const { signal } = options
  if (!(await hasWholePacks(gitDir)) || !(await holdsCommit(gitDir, EMPTY_ROOT, signal))) await startAfresh(gitDir)
  await tidy(gitDir, signal)
  try {
    await fetchBranches(gitDir, remote, options)
    const history = ['rev-list', `--max-count=${CHECKED_COMMITS}`, '--quiet', '--branches']
    if (await succeeds({ gitDir, args: history, signal })) return
  } catch (error) {
    const mayBeOurs = error instanceof RemoteError && (error.problem === 'unknown' || error.problem === 'unreachable')
    if (!mayBeOurs || (await isSound(gitDir, signal))) throw error
  }
  await startAfresh(gitDir)
  await fetchBranches(gitDir, remote, options)
}

async function changeClone(gitDir: string, signal: AbortSignal | undefined, work: () => Promise<void>): Promise<void> {
  try {
    await withFolderLock(gitDir, signal, work)
  } catch (error) {
    throw isDiskFull(error) ? new RemoteError('setup', DISK_FULL) : error
  }
}

/** Creates or updates our bare clone, with every branch. A damaged one is rebuilt. */
export function updateClone(gitDir: string, remote: Remote, options: FetchOptions = {}): Promise<void> {
  return changeClone(gitDir, options.signal, () => fetchOrRebuild(gitDir, remote, options))
}

/** Gets a commit into our clone. `remote` is called only if the commit is not there already. */
export async function obtainCommit(
  gitDir: string,
  commit: string,
  remote: () => Remote,
  signal?: AbortSignal,
): Promise<void> {
  const isHeld = async (): Promise<boolean> =>
    (await hasWholePacks(gitDir, QUICKLY_CHECKED_BYTES)) && holdsCommit(gitDir, commit, signal)
  if (await isHeld()) return
  await changeClone(gitDir, signal, async () => {
    if (await isHeld()) return
    if (commit === EMPTY_ROOT) return startAfresh(gitDir)
    if (!(await isSound(gitDir, signal))) await startAfresh(gitDir)
    await fetchOrRebuild(gitDir, remote(), { signal })
    if (await isHeld()) return
    await fetchCommit(gitDir, remote(), commit, { signal }).catch((error: unknown) => {
      if (!(error instanceof RemoteError) || error.problem === 'setup') throw error
    })
    if (await isHeld()) return
    throw new RemoteError(
      'branch',
      `Commit ${commit.slice(0, 7)} is no longer in the repository, probably after a force-push. Fetch again, and work from the branch’s new head.`,
    )
  })
}

/** Gets the commit of a ref that need be no branch, such as a pull request's, with the branches that it builds on. */
export async function fetchRef(
  gitDir: string,
  remote: () => Remote,
  { ref, commit }: { ref: string; commit: string },
  signal?: AbortSignal,
): Promise<void> {
  if (await holdsCommit(gitDir, commit, signal)) return
  await changeClone(gitDir, signal, async () => {
    await fetchOrRebuild(gitDir, remote(), { signal })
    if (!(await holdsCommit(gitDir, commit, signal))) await fetchCommit(gitDir, remote(), ref, { signal })
  })
}
