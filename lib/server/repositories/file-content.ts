import { splitLines } from '@/lib/repo/citations/follow-lines'
import { readBlob } from '@/lib/repo/git/read-blobs'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { runGit } from '@/lib/repo/git/run-git'

export type FileContent =
  | { kind: 'text'; size: number; lines: string[] }
  | { kind: 'binary' | 'huge'; size: number }
  | { kind: 'missing' | 'missing-commit' }

const MOST_BYTES = 1024 * 1024
const SNIFFED_BYTES = 8_000

export async function fileContent(gitDir: string, commit: string, path: string): Promise<FileContent> {
  if ((await findCommit(gitDir, commit)) === null) return { kind: 'missing-commit' }
  // git reads a path that starts with a dot segment as relative to a work tree.
  if (/\n|^\.\.?\//.test(path)) return { kind: 'missing' }
  const header = await runGit({ gitDir, args: ['cat-file', '--batch-check'], stdin: `${commit}:${path}\n` })
  const [, blob, bytes] = /^([\da-f]+) blob (\d+)\n$/.exec(header.toString()) ?? []
  if (blob === undefined) return { kind: 'missing' }
  const size = Number(bytes)
  const content = size > MOST_BYTES ? null : await readBlob(gitDir, blob)
  if (content === null) return { kind: 'huge', size }
  if (content.subarray(0, SNIFFED_BYTES).includes(0)) return { kind: 'binary', size }
  return { kind: 'text', size, lines: splitLines(content.toString()) }
}
