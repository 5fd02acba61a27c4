import { isUtf8 } from 'node:buffer'
import { decodeText } from '@/lib/repo/files/decode-text'
import { readBlobs } from '@/lib/repo/git/read-blobs'
import type { Occurrence, RepoFile, SnapshotRequest } from '@/lib/repo/snapshot'

const NEWLINE = 10
const GROUP_ORDER = ['source', 'config', 'test', 'docs']

function lineAt(content: Buffer, offset: number): number {
  let line = 1
  for (let at = content.indexOf(NEWLINE); at >= 0 && at < offset; at = content.indexOf(NEWLINE, at + 1)) line++
  return line
}

/** The first place in each searchable file that holds this exact text. Source files come first. */
export async function findText(
  { gitDir }: SnapshotRequest,
  files: readonly RepoFile[],
  text: string,
  limit: number,
): Promise<Occurrence[]> {
  if (text === '' || limit < 1) return []
  const wanted = Buffer.from(text)
  const unread = GROUP_ORDER.flatMap((group) => files.filter((file) => file.searchable && file.group === group))
  const found: Occurrence[] = []
  let next = 0
  for await (const { id, content: stored } of readBlobs(
    gitDir,
    unread.map(({ blob }) => blob),
  )) {
    while (next < unread.length && unread[next]?.blob !== id) next++
    const path = unread[next++]?.path
    const content = stored && !isUtf8(stored) ? Buffer.from(decodeText(stored) ?? '') : stored
    const offset = content?.indexOf(wanted) ?? -1
    if (content && path !== undefined && offset >= 0) found.push({ path, line: lineAt(content, offset) })
    if (found.length >= limit) break
  }
  return found
}
