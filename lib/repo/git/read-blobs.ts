import { runGit, streamGit } from './run-git'

export interface BlobContent {
  id: string
  size: number
  /** Null if the blob is over `maxBytes`. */
  content: Buffer | null
}

export interface ReadOptions {
  maxBytes?: number
  signal?: AbortSignal
}

const NEWLINE = 10
const TIMEOUT_MS = 30 * 60_000

/** Yields the blobs that `names` (ids, or `commit:path`) point at, in order. Anything missing is skipped. */
export async function* readBlobs(
  gitDir: string,
  names: readonly string[],
  { maxBytes = Infinity, signal }: ReadOptions = {},
): AsyncGenerator<BlobContent, void> {
  const stdin = names.map((name) => (/[\n\0]/.test(name) ? '' : `${name}\n`)).join('')
  if (stdin === '') return
  const output = streamGit({ gitDir, args: ['cat-file', '--batch', '--buffer'], stdin, signal, timeoutMs: TIMEOUT_MS })
  let header = ''
  let open: { id: string; isBlob: boolean; size: number; unread: number; parts: Buffer[] } | null = null

  for await (const chunk of output) {
    let at = 0
    while (at < chunk.length) {
      if (open === null) {
        const end = chunk.indexOf(NEWLINE, at)
        header += chunk.toString('latin1', at, end < 0 ? chunk.length : end)
        if (end < 0) break
        at = end + 1
        const [, id, type, size] = /^([0-9a-f]+) ([a-z]+) (\d+)$/.exec(header) ?? []
        header = ''
        // A newline follows the content.
        if (id) open = { id, isBlob: type === 'blob', size: Number(size), unread: Number(size) + 1, parts: [] }
        continue
      }
      const part = chunk.subarray(at, at + open.unread)
      at += part.length
      open.unread -= part.length
      if (open.size <= maxBytes) open.parts.push(part)
      if (open.unread > 0) break
      const { id, isBlob, size, parts } = open
      open = null
      if (isBlob) yield { id, size, content: size <= maxBytes ? Buffer.concat(parts, size) : null }
    }
  }
}

/** The content of one blob, or null if it is missing or over `maxBytes`. */
export async function readBlob(gitDir: string, name: string, options?: ReadOptions): Promise<Buffer | null> {
  for await (const { content } of readBlobs(gitDir, [name], options)) return content
  return null
}

/** The size of each blob, by id, without reading it. Missing blobs are left out. */
export async function readBlobSizes(
  gitDir: string,
  ids: readonly string[],
  signal?: AbortSignal,
): Promise<Map<string, number>> {
  const args = ['cat-file', '--batch-check', '--buffer']
  const output = await runGit({ gitDir, args, stdin: ids.join('\n'), signal, timeoutMs: TIMEOUT_MS })
  const found = output.toString().matchAll(/^([0-9a-f]+) blob (\d+)$/gm)
  return new Map(Array.from(found, ([, id = '', size]) => [id, Number(size)]))
}
