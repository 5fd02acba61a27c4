import { splitLines } from '@/lib/repo/citations/follow-lines'
import { LARGEST_SEARCHED_FILE, lfsSizeOf } from '@/lib/repo/files/searchable'
import { findEntry } from '@/lib/repo/git/list-tree'
import { readBlob, readBlobSizes } from '@/lib/repo/git/read-blobs'
import { findCommit } from '@/lib/repo/git/resolve-commit'
import { decode } from '@/lib/text/decode'
import { isSecretPath, maskSecrets } from '@/lib/text/secrets'

export type FileContent =
  /** `encoding` is left out for UTF-8. */
  | { kind: 'text'; size: number; lines: string[]; encoding?: string }
  | { kind: 'binary' | 'huge' | 'lfs'; size: number }
  /** Where the link points, or the submodule's commit. */
  | { kind: 'symlink' | 'submodule'; target: string }
  /** `unfetched`: a partial clone lists the file, but lacks its content. */
  | { kind: 'missing' | 'missing-commit' | 'unfetched' | 'secret' }

export async function fileContent(gitDir: string, commit: string, path: string): Promise<FileContent> {
  if ((await findCommit(gitDir, commit)) === null) return { kind: 'missing-commit' }
  const entry = await findEntry(gitDir, commit, path)
  if (entry === null) return { kind: 'missing' }
  if (entry.kind === 'submodule') return { kind: 'submodule', target: entry.blob }
  if (isSecretPath(path)) return { kind: 'secret' }
  const size = (await readBlobSizes(gitDir, [entry.blob])).get(entry.blob)
  if (size === undefined) return { kind: 'unfetched' }
  const content = size > LARGEST_SEARCHED_FILE ? null : await readBlob(gitDir, entry.blob)
  if (content === null) return { kind: 'huge', size }
  const decoded = decode(content)
  if (decoded === null) return { kind: 'binary', size }
  const { text, encoding } = decoded
  if (entry.kind === 'symlink') return { kind: 'symlink', target: text }
  const lfsSize = lfsSizeOf(text)
  if (lfsSize !== null) return { kind: 'lfs', size: lfsSize }
  return { kind: 'text', size, lines: splitLines(maskSecrets(text)), ...(!/^utf-8/i.test(encoding) && { encoding }) }
}
