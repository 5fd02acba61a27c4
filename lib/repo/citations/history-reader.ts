import { blobName } from '@/lib/repo/git/list-tree'
import { decodeNames, isPlainName } from '@/lib/repo/git/path-names'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'
import { decode } from '@/lib/text/decode'
import { maskLines } from '@/lib/text/secrets'
import { splitLines } from './follow-lines'

export interface Change {
  id: string
  parents: string[]
  message: string
  /** What differs from the first parent. A renamed file is there under both names. */
  files: string[]
}

const LARGEST_FILE_BYTES = 10_000_000

function remembered<Key extends string[], Value>(
  find: (...key: Key) => Promise<Value>,
): (...key: Key) => Promise<Value> {
  const answers = new Map<string, Promise<Value>>()
  return (...key) => {
    const answer = answers.get(key.join('\0')) ?? find(...key)
    answers.set(key.join('\0'), answer)
    return answer
  }
}

/** Answers questions about a repository's past, asking git each one only once. */
export class HistoryReader {
  constructor(
    private readonly gitDir: string,
    private readonly signal?: AbortSignal,
  ) {}

  readonly has = remembered(async (commit: string) => (await findCommit(this.gitDir, commit, this.signal)) !== null)

  /** Null when the commit has no such file. */
  readonly lines = remembered(async (commit: string, path: string) => {
    if (!isPlainName(path) && !(await this.has(commit))) return null
    const name = await blobName(this.gitDir, commit, path, this.signal)
    const content = await readBlob(this.gitDir, name, { maxBytes: LARGEST_FILE_BYTES, signal: this.signal })
    return content && maskLines(path, splitLines(decode(content)?.text ?? content.toString()))
  })

  /** New paths by old. */
  readonly renames = remembered(async (from: string, to: string) => {
    const args = ['diff-tree', '-r', '-z', '--name-status', '--find-renames', '-l5000', '--diff-filter=R']
    const fields = (await this.git(args, [from, to])).split('\0')
    const renames = new Map<string, string>()
    for (let at = 0; at + 2 < fields.length; at += 3) renames.set(fields[at + 1] ?? '', fields[at + 2] ?? '')
    return renames
  })

  /** The branch's own line of commits, oldest first. A merge stands for all that it brought in. */
  readonly mainline = remembered((from: string, to: string) => this.log('--first-parent', from, to))

  /** Every commit that is no merge, oldest first. */
  readonly commits = remembered((from: string, to: string) => this.log('--no-merges', from, to))

  private async log(walk: '--first-parent' | '--no-merges', from: string, to: string): Promise<Change[]> {
    // No path is empty, so two NULs in a row can only begin a record.
    const format = '--format=%x00%H %P%n%B'
    const args = ['log', walk, '--reverse', '-z', '--name-only', '--no-renames', '--diff-merges=first-parent', format]
    const records = `\0${await this.git(args, [`${from}..${to}`])}`.split('\0\0').slice(1)
    return records.map((record) => {
      const [head = '', ...files] = record.split('\0')
      const [ids = '', ...message] = head.split('\n')
      const [id = '', ...parents] = ids.trim().split(' ')
      const paths = files.map((file, index) => (index === 0 ? file.replace(/^\n/, '') : file))
      return { id, parents, message: message.join('\n'), files: paths.filter(Boolean) }
    })
  }

  private async git(args: string[], values: string[]): Promise<string> {
    return decodeNames(await runGit({ gitDir: this.gitDir, args, values, signal: this.signal }))
  }
}
