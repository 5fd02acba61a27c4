import { decodeNames } from './path-names'
import { readCommits } from './read-commits'
import { runGit } from './run-git'

export interface BranchCommit {
  id: string
  /** One branch that holds it. */
  branch: string
  /** The branch that the work is for holds it. */
  isOnHead: boolean
  parents: string[]
  author: string
  /** When it was written, as an ISO time. */
  writtenAt: string
  /** When it took its present form, which for a squash or a rebase is later. */
  committedAt: string
  message: string
}

/** Far more than is committed while one plan is worked on. */
const MOST_COMMITS = 20_000
const FORMAT = ['%H', '%S', '%P', '%an', '%at', '%ct', '%B']

/** Where the work on branches starts: after a commit, or at a time in seconds since 1970. */
export type Start = { after: string } | { since: number }

async function limitsOf(gitDir: string, start: Start, signal?: AbortSignal): Promise<string[]> {
  if ('since' in start) return [`--max-age=${Math.trunc(start.since)}`]
  // A branch that was left lying before the start is not after it in any useful sense.
  const [commit] = await readCommits(gitDir, [start.after], signal)
  return [`--max-age=${commit?.time ?? 0}`, `^${commit?.id ?? ''}`]
}

/** Git accepts times that a date cannot hold. */
function isoTime(seconds: string | undefined): string {
  return new Date(Math.min(Number(seconds) || 0, 2 ** 37) * 1000).toISOString()
}

/** The branch that some work is for. */
export interface WorkHead {
  branch: string
  commit: string
  /** The head of another line of work. What only that holds, and all that is built on it, is left out. */
  apartFrom?: string
}

/** `commits` has each before its parents. */
async function withoutOtherLine(
  gitDir: string,
  commits: BranchCommit[],
  { commit: head, apartFrom }: WorkHead,
  signal?: AbortSignal,
): Promise<BranchCommit[]> {
  if (apartFrom === undefined) return commits
  const args = ['rev-list', `--max-count=${MOST_COMMITS}`]
  const listed = await runGit({ gitDir, args, values: [`${head}..${apartFrom}`, '--'], signal })
  const others = new Set(listed.toString().split('\n').filter(Boolean))
  for (const { id, parents } of commits.toReversed()) if (others.has(parents[0] ?? '')) others.add(id)
  return commits.filter(({ id }) => !others.has(id))
}

/** The commits of every branch from a start on, newest first. One that `head` holds is on `head.branch`. */
export async function listBranchCommits(
  gitDir: string,
  start: Start,
  head: WorkHead,
  signal?: AbortSignal,
): Promise<BranchCommit[]> {
  const limits = [`--max-count=${MOST_COMMITS}`, ...(await limitsOf(gitDir, start, signal))]
  const format = ['-z', `--format=${FORMAT.join('%x00')}`, '--encoding=UTF-8', '--source', '--date-order']
  const log = await runGit({ gitDir, args: ['log', ...format, ...limits, '--branches', '--'], signal })
  const onHead = await runGit({ gitDir, args: ['rev-list', ...limits], values: [head.commit, '--'], signal })
  const merged = new Set(onHead.toString().split('\n'))
  const fields = log.toString().split('\0')
  const commits = Array.from({ length: Math.floor(fields.length / FORMAT.length) }, (_, index) => {
    const [id = '', source = '', parents = '', author = '', written, committed, message = ''] = fields.slice(
      index * FORMAT.length,
      (index + 1) * FORMAT.length,
    )
    return {
      id,
      branch: merged.has(id) ? head.branch : source,
      isOnHead: merged.has(id),
      parents: parents.split(' ').filter(Boolean),
      author,
      writtenAt: isoTime(written),
      committedAt: isoTime(committed),
      message: message.trim(),
    }
  })
  return withoutOtherLine(gitDir, commits, head, signal)
}

/** The paths that each commit changes, by its id. A merge changes what it brings into its first parent. */
export async function changedPaths(
  gitDir: string,
  ids: string[],
  signal?: AbortSignal,
): Promise<Map<string, string[]>> {
  const changed = new Map<string, string[]>()
  if (ids.length === 0) return changed
  const diff = ['--name-status', '--no-renames', '--diff-merges=first-parent', '--root', '--no-relative']
  const args = ['log', '--no-walk=unsorted', '--stdin', '-z', '--format=%H', ...diff]
  const fields = decodeNames(await runGit({ gitDir, args, stdin: `${ids.join('\n')}\n`, signal })).split('\0')
  let paths: string[] = []
  // An id is followed by a status letter and a path for each file.
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]?.trim() ?? ''
    if (field.length > 1) changed.set(field, (paths = []))
    else if (field !== '') paths.push(fields[++at] ?? '')
  }
  return changed
}
