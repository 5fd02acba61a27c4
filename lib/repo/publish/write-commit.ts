import { writeFile } from 'node:fs/promises'
import path from 'node:path'
import { runGit } from '@/lib/repo/git/run-git'
import { RemoteError } from '@/lib/repo/remote/remote-error'
import { isPlainFile, type Entry } from './read-files'
import { indexLine, withIndex } from './scratch-index'

const EMAIL = 'groundplan@localhost'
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

export async function writeCommit(
  gitDir: string,
  { tree, parents, author, message }: { tree: string; parents: string[]; author: string; message: string },
): Promise<string> {
  const output = await runGit({
    gitDir,
    args: ['commit-tree', ...parents.flatMap((parent) => ['-p', parent])],
    values: [tree],
    stdin: message,
    env: {
      // git refuses a name that is all punctuation.
      GIT_AUTHOR_NAME: /[\p{L}\p{N}]/u.test(author) ? author : 'Groundplan',
      GIT_AUTHOR_EMAIL: EMAIL,
      GIT_COMMITTER_NAME: 'Groundplan',
      GIT_COMMITTER_EMAIL: EMAIL,
    },
  })
  return output.toString().trim()
}
