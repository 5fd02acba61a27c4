import { GitError } from './git-error'
import { decodeNames } from './path-names'
import { runGit } from './run-git'

export interface FileChange {
  /** Added, modified, deleted or renamed. */
  status: 'A' | 'M' | 'D' | 'R'
  path: string
  /** The path before a rename. */
  from?: string
}

export interface CommitRecord {
  id: string
  /** When it was committed, in seconds since 1970. */
  time: number
  message: string
  changes: FileChange[]
}

const TIMEOUT_MS = 10 * 60_000

/** The ids of a commit and its ancestors, newest first and without merges. */
export async function listCommits(
  gitDir: string,
  commit: string,
  limit: number,
  signal?: AbortSignal,
): Promise<string[]> {
  const args = ['rev-list', '--no-merges', `--max-count=${Math.trunc(limit)}`]
  // The closing `--` keeps a file that shares the commit's name from making it ambiguous.
  const output = await runGit({ gitDir, args, values: [commit, '--'], signal })
  return output.toString().split('\n').filter(Boolean)
}

/** Those of these commits that write one of the paths, or that delete it or move it away. With no paths, any counts. */
export async function commitsThat(
  does: 'write' | 'remove',
  gitDir: string,
  ids: readonly string[],
  paths: string[],
): Promise<string[]> {
  const args = ['diff-tree', '--stdin', '-r', '--no-patch', `--diff-filter=${does === 'write' ? 'AM' : 'D'}`]
  const output = await runGit({ gitDir, args, paths, stdin: `${ids.join('\n')}\n` })
  return output.toString().split('\n').filter(Boolean)
}

/** Fields end in NUL: "<id> <time>", the message, then a status and one or two paths for each file. */
function parseLog(output: string): CommitRecord[] {
  const fields = output.split('\0')
  const commits: CommitRecord[] = []
  for (let at = 0; at < fields.length;) {
    const field = fields[at++]?.trim() ?? ''
    const take = (): string => fields[at++] ?? ''
    const [id = '', time] = field.split(' ')
    const changes = commits.at(-1)?.changes
    if (time !== undefined) commits.push({ id, time: Number(time) || 0, message: take().trim(), changes: [] })
    else if (field.startsWith('R')) changes?.push({ status: 'R', from: take(), path: take() })
    else if (field !== '') changes?.push({ status: field === 'A' || field === 'D' ? field : 'M', path: take() })
  }
  return commits
}

/** The message and changed files of each commit. A merge has none, unless `withMerges` compares it with its first parent. */
export async function readCommits(
  gitDir: string,
  ids: readonly string[],
  signal?: AbortSignal,
  { withMerges = false } = {},
): Promise<CommitRecord[]> {
  if (ids.length === 0) return []
  const read = async (renames: string): Promise<CommitRecord[]> => {
    const format = ['-z', '--format=%H %ct%x00%B', '--encoding=UTF-8', '--name-status', '--root', '--no-color']
    const diff = [renames, '-l200', '--no-ext-diff', '--no-textconv', '--no-relative', '--ignore-submodules']
    const merges = withMerges ? ['-m', '--first-parent'] : []
    const args = ['log', '--no-walk=unsorted', '--stdin', ...format, ...diff, ...merges]
    const output = await runGit({ gitDir, args, stdin: `${ids.join('\n')}\n`, signal, timeoutMs: TIMEOUT_MS })
    return parseLog(decodeNames(output))
  }
  try {
    return await read('--find-renames')
  } catch (error) {
    // Comparing contents fails where a blob is missing. Exact renames need only the ids.
    if (error instanceof GitError && error.kind === 'failed') return read('--find-renames=100%')
    throw error
  }
}
