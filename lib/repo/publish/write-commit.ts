import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { runGit } from '@/lib/repo/git/run-git'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { isPlainFile, type Entry } from './read-files'
import { indexLine, withIndex } from './scratch-index'
import type { SigningKey } from './signing-key'

const FOLDER_MODE = '040000'

/** Content by path. Null removes the file. */
export type Changes = Map<string, string | null>

/** git would replace a link, a submodule or a file that stands where a folder is needed, without a word. */
function checkWayIsClear(file: string, entries: Map<string, Entry>): void {
  const names = file.split('/')
  for (const at of names.keys()) {
    const place = names.slice(0, at + 1).join('/')
    const entry = entries.get(place)
    if (!entry || (place === file ? isPlainFile(entry) : entry.mode === FOLDER_MODE)) continue
    const message = `${place} is not a plain ${place === file ? 'file' : 'folder'} in the repository, and Groundplan will not replace it. Move it, or download the plan’s files instead.`
    throw new RemoteError('branch', message)
  }
}

/** The id of a tree with these changes made to it. `entries` lists what it has around the changed paths. */
export function changeTree(
  gitDir: string,
  tree: string,
  entries: Map<string, Entry>,
  changes: Changes,
): Promise<string> {
  for (const file of changes.keys()) checkWayIsClear(file, entries)
  return withIndex(gitDir, async (git, scratch) => {
    const files = [...changes]
    const copies = files.map((_, at) => path.join(scratch, String(at)))
    for (const [at, copy] of copies.entries()) await writeFile(copy, files[at]?.[1] ?? '')
    const hashed = await git({ args: ['hash-object', '-w', '--no-filters', '--stdin-paths'], stdin: copies.join('\n') })
    const ids = hashed.split('\n')
    const lines = files.map(([file, content], at) =>
      indexLine(file, content === null ? null : { mode: entries.get(file)?.mode ?? '100644', id: ids[at] ?? '' }),
    )
    await git({ args: ['read-tree'], values: [tree] })
    await git({ args: ['update-index', '-z', '--index-info'], stdin: lines.join('') })
    return git({ args: ['write-tree', '--missing-ok'] })
  })
}

export async function treeOf(gitDir: string, commit: string): Promise<string> {
  return (await runGit({ gitDir, args: ['rev-parse', '--verify'], values: [`${commit}^{tree}`] })).toString().trim()
}

export interface Committer {
  /** Null lets the person who publishes be the author. A host that checks names needs the account's own. */
  name: string | null
  email: string
  key: SigningKey
}

interface NewCommit {
  tree: string
  parents: string[]
  author: string
  committer: Committer
  message: string
}

/** Writes a signed commit, and returns its id. */
export async function writeCommit(
  gitDir: string,
  { tree, parents, author, committer, message }: NewCommit,
): Promise<string> {
  const { name, email, key } = committer
  const unsigned = await runGit({
    gitDir,
    args: ['commit-tree', ...parents.flatMap((parent) => ['-p', parent])],
    values: [tree],
    stdin: message,
    env: {
      // git refuses a name that is all punctuation.
      GIT_AUTHOR_NAME: name ?? (/[\p{L}\p{N}]/u.test(author) ? author : 'Groundplan'),
      GIT_AUTHOR_EMAIL: email,
      GIT_COMMITTER_NAME: name ?? 'Groundplan',
      GIT_COMMITTER_EMAIL: email,
    },
  })
  const body = await runGit({ gitDir, args: ['cat-file', 'commit'], values: [unsigned.toString().trim()] })
  const headersEnd = body.indexOf('\n\n')
  const header = Buffer.from(`\ngpgsig ${key.sign('git', body).replaceAll('\n', '\n ')}`)
  const stdin = Buffer.concat([body.subarray(0, headersEnd), header, body.subarray(headersEnd)])
  return (await runGit({ gitDir, args: ['hash-object', '-w', '-t', 'commit', '--stdin'], stdin })).toString().trim()
}
