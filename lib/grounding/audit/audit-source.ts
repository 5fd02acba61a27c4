import { isUtf8 } from 'node:buffer'
import { resolve, sep } from 'node:path'
import { MOST_FILE_BYTES } from '@/lib/engine/import/imported-plan'
import { PathTree } from '@/lib/grounding/claims/path-tree'
import { absentNames } from '@/lib/repo/git/absent-names'
import { blobName, listTree } from '@/lib/repo/git/list-tree'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { commitsThat, listCommits, readCommits, type CommitRecord } from '@/lib/repo/git/read-commits'
import { readWorkTreeFile } from '@/lib/repo/git/work-tree'
import { isSecretPath, maskSecrets } from '@/lib/text/secrets'

const COMMITS_SEARCHED = 300
const MOST_PATHSPECS = 100

/** What recent commits say of files that are gone. */
export interface History {
  moves: Map<string, string>
  /** Removed by a commit that also holds the plan, and so most likely by carrying it out. */
  goneWithPlan: Set<string>
}

/** A commit, or the files of a work tree as they are now. `path` is where the plan's file lies in it. */
export type AuditPlace = { gitDir: string; path: string | null } & (
  { commit: string; workTreeFiles?: undefined } | { commit: string | null; workTreeFiles: string[] }
)

/** One commit or work tree of a repository, as far as an audit reads it. It needs no index. */
export interface AuditSource {
  tree: PathTree
  /** Where it lies on this machine. */
  folder: string
  /** The files, or with a final slash the folders, whose path is this one or ends in it. */
  endingIn: (path: string) => string[]
  /** Null when it is missing, binary, secret or past the size of a plan. */
  read: (path: string) => Promise<string | null>
  /** Those of these names that its code does not hold. */
  lacks: (names: string[]) => Promise<string[]>
  /** Its moves are whole only for these paths. */
  history: (missing: string[]) => Promise<History>
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/', path.length - 2) + 1)
}

export function endingFinder(tree: PathTree): AuditSource['endingIn'] {
  const byName = new Map<string, string[]>()
  for (const path of [...tree.files, ...[...tree.folders].map((folder) => `${folder}/`)]) {
    const named = byName.get(nameOf(path)) ?? []
    named.push(path)
    byName.set(nameOf(path), named)
  }
  return (path) =>
    [path, `${path}/`].flatMap(
      (form) => byName.get(nameOf(form))?.filter((real) => `/${real}`.endsWith(`/${form}`)) ?? [],
    )
}

/** Loading the tables of other encodings takes as long as the rest of an audit. */
async function textOf(bytes: Uint8Array): Promise<string | undefined> {
  if (isUtf8(bytes) && !bytes.includes(0)) return new TextDecoder().decode(bytes)
  return (await import('@/lib/text/decode')).decode(bytes)?.text
}

/** Finding renames is slow, so only the commits that remove these paths are read, and then those that move them on. */
async function removalsOf(gitDir: string, ids: string[], paths: string[], tree: PathTree): Promise<CommitRecord[]> {
  const isAll = paths.length > MOST_PATHSPECS
  const commits = await readCommits(gitDir, await commitsThat('remove', gitDir, ids, isAll ? [] : paths))
  const onward = commits
    .flatMap(({ changes }) => changes)
    .filter(({ from, path }) => from && paths.includes(from) && !paths.includes(path) && !tree.files.has(path))
  if (isAll || onward.length === 0) return commits
  return removalsOf(gitDir, ids, [...paths, ...onward.map(({ path }) => path)], tree)
}

export async function openAuditSource({
  gitDir,
  commit,
  workTreeFiles,
  path: planPath,
}: AuditPlace): Promise<AuditSource> {
  const tree = new PathTree(workTreeFiles ?? (await listTree(gitDir, commit)).map(({ path }) => path))
  const texts = new Map<string, string | null>()

  return {
    tree,
    folder: resolve(gitDir)
      .replaceAll(sep, '/')
      .replace(/^[a-z]:/i, ''),
    lacks: (names) => absentNames(gitDir, workTreeFiles ? null : commit, names),
    endingIn: endingFinder(tree),
    async read(path) {
      if (tree.files.has(path) && !isSecretPath(path) && !texts.has(path)) {
        const bytes = workTreeFiles
          ? await readWorkTreeFile(gitDir, path, MOST_FILE_BYTES)
          : await readBlob(gitDir, await blobName(gitDir, commit, path), { maxBytes: MOST_FILE_BYTES })
        const text = bytes ? await textOf(bytes) : undefined
        texts.set(path, text === undefined ? null : maskSecrets(text))
      }
      return texts.get(path) ?? null
    },
    async history(missing) {
      const history: History = { moves: new Map(), goneWithPlan: new Set() }
      if (commit === null || missing.length === 0) return history
      const ids = await listCommits(gitDir, commit, COMMITS_SEARCHED)
      for (const { changes } of await removalsOf(gitDir, ids, missing, tree)) {
        for (const { from, path } of changes) {
          if (from && !history.moves.has(from)) history.moves.set(from, history.moves.get(path) ?? path)
        }
      }
      // The plan may lie outside the repository, and git refuses such a path.
      const withPlan =
        planPath === null || !tree.files.has(planPath) ? [] : await commitsThat('write', gitDir, ids, [planPath])
      for (const { status, from, path } of (await readCommits(gitDir, withPlan)).flatMap(({ changes }) => changes)) {
        if (status === 'D' || status === 'R') history.goneWithPlan.add(from ?? path)
      }
      return history
    },
  }
}
