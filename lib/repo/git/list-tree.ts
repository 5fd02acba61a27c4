import { decodeNames, isPlainName } from './path-names'
import { runGit, streamGit } from './run-git'

export interface TreeEntry {
  path: string
  /** For a submodule, the id of its commit, which this repository does not hold. */
  blob: string
  kind: 'file' | 'symlink' | 'submodule'
}

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'symlink', '160000': 'submodule' }

const LIST = ['ls-tree', '-r', '-z', '--full-tree']

function entriesIn(output: Buffer): TreeEntry[] {
  const records = decodeNames(output).matchAll(/(\d+) \w+ (\w+)\t([^\0]+)\0/g)
  return Array.from(records, ([, mode = '', blob = '', path = '']) => ({ path, blob, kind: KINDS[mode] ?? 'file' }))
}

/** Every file, link and submodule of a commit, in git's order. */
export async function listTree(gitDir: string, commit: string, signal?: AbortSignal): Promise<TreeEntry[]> {
  return entriesIn(await runGit({ gitDir, args: LIST, values: [commit], signal }))
}

/** As `listTree`, but null as soon as there are more than `most`: a few kilobytes of trees can list millions. */
export async function listTreeUpTo(
  gitDir: string,
  commit: string,
  most: number,
  signal?: AbortSignal,
): Promise<TreeEntry[] | null> {
  const chunks: Buffer[] = []
  let count = 0
  for await (const chunk of streamGit({ gitDir, args: LIST, values: [commit], signal })) {
    for (let at = chunk.indexOf(0); at >= 0; at = chunk.indexOf(0, at + 1)) count++
    if (count > most) return null
    chunks.push(chunk)
  }
  return entriesIn(Buffer.concat(chunks))
}

/** What a commit has at a path, as `listTree` spells it. Null for a folder too. */
export async function findEntry(
  gitDir: string,
  commit: string,
  path: string,
  signal?: AbortSignal,
): Promise<TreeEntry | null> {
  // No tree holds such a path, and git would refuse it.
  if (/(?:^|\/)\.{0,2}(?:\/|$)|\0/.test(path)) return null
  const values = isPlainName(path) ? [commit, path] : [commit]
  const entries = entriesIn(await runGit({ gitDir, args: LIST, values, signal }))
  return entries.find((entry) => entry.path === path) ?? null
}

/** What to give `readBlobs` for a commit's file. It names nothing if there is no such file. */
export async function blobName(gitDir: string, commit: string, path: string, signal?: AbortSignal): Promise<string> {
  if (isPlainName(path)) return `${commit}:${path}`
  return (await findEntry(gitDir, commit, path, signal))?.blob ?? '0'.repeat(commit.length)
}
