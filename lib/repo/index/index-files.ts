import { join } from 'node:path'
import type { Language } from '@/lib/repo/files/language'
import { isGenerated, LARGEST_SEARCHED_FILE } from '@/lib/repo/files/searchable'
import { readBlobs, readBlobSizes } from '@/lib/repo/git/read-blobs'
import { findAliases, type Aliases } from '@/lib/repo/outline/aliases'
import { findDefinitions } from '@/lib/repo/outline/definitions'
import { findImportSpecifiers } from '@/lib/repo/outline/import-specifiers'
import { exactNameKey, looseNameKey, namePartKey } from '@/lib/repo/text/term-keys'
import { decode } from '@/lib/text/decode'
import { isFamily } from '@/lib/text/languages'
import { Collection } from './collection'
import type { SnapshotRequest } from './index-request'
import type { SegmentBuilder } from './segment-builder'
import { openSegments, type AddDocument } from './segment-store'

export interface FileSummary {
  size: number
  /** Null for a file that is not searched. */
  specifiers: string[] | null
  aliases?: Aliases
}

export interface FileToIndex {
  blob: string
  /** Null for a file that is listed but never read. */
  language: Language | null
}

const LONGEST_CHUNK = 60
const LEADS_A_DEFINITION = /^\s*(?:\/\/|\/\*|\*|#|@|--)/
/** A request to "export" or "import" something is not about every file that starts a line with that word. */
const LEADING_KEYWORDS = /^[ \t]{0,8}(?:(?:export|default|import|package|public|private|protected|static|const) )+/gm
const PROGRESS_EVERY = 250

/** The same content is outlined differently in another language. */
const keyOf = ({ blob, language }: FileToIndex): string => `${blob} ${language ?? 'opaque'}`

/** Cuts a file into chunks: one for each definition with the comment above it, and none very long. */
function addChunks(builder: SegmentBuilder<FileSummary>, lines: readonly string[], language: Language): void {
  const definitions = isFamily(language) ? findDefinitions(lines, language) : []
  const options = { phrases: language !== 'text' && language !== 'tsconfig' }
  let next = 0
  const addLinesUpTo = (end: number): void => {
    for (const start = next; next < end; next += LONGEST_CHUNK) {
      if (next > start) builder.startChunk(next + 1)
      const text = lines.slice(next, Math.min(end, next + LONGEST_CHUNK)).join('\n')
      builder.addText(isFamily(language) ? text.replace(LEADING_KEYWORDS, '') : text, options)
    }
    next = end
  }
  builder.startChunk(1)
  let floor = 0
  for (const { name, line } of definitions) {
    let start = line - 1
    while (start > floor && LEADS_A_DEFINITION.test(lines[start - 1] ?? '')) start--
    addLinesUpTo(start)
    floor = line
    builder.startChunk(line)
    builder.addTerm(exactNameKey(name))
    builder.addTerm(looseNameKey(name))
    for (const part of builder.partsOf(name)) builder.addTerm(namePartKey(part))
  }
  addLinesUpTo(lines.length)
}

function addFile(builder: SegmentBuilder<FileSummary>, file: FileToIndex, size: number, content: Buffer | null): void {
  const text = content && (decode(content)?.text ?? null)
  const lines = text?.split(/\r?\n/) ?? []
  if (text === null || file.language === null || isGenerated(text, lines.length)) {
    builder.startDocument(keyOf(file), { size, specifiers: null })
    return
  }
  const specifiers = findImportSpecifiers(text, file.language)
  const aliases = findAliases(text, file.language)
  builder.startDocument(keyOf(file), { size, specifiers, ...(aliases && { aliases }) })
  addChunks(builder, lines, file.language)
}

async function* readFiles(
  { gitDir, signal, onProgress }: SnapshotRequest,
  files: readonly FileToIndex[],
): AsyncGenerator<AddDocument<FileSummary>> {
  const blobsOf = (some: readonly FileToIndex[]): string[] => some.map(({ blob }) => blob)
  onProgress?.({ step: 'files', done: 0, total: files.length })
  const sizes = await readBlobSizes(gitDir, blobsOf(files), signal)
  const toRead: FileToIndex[] = []
  for (const file of files) {
    const size = sizes.get(file.blob)
    if (size === undefined) continue
    if (file.language !== null && size <= LARGEST_SEARCHED_FILE) toRead.push(file)
    else yield (builder) => addFile(builder, file, size, null)
  }
  let next = 0
  for await (const { id, size, content } of readBlobs(gitDir, blobsOf(toRead), { signal })) {
    while (next < toRead.length && toRead[next]?.blob !== id) next++
    const file = toRead[next++]
    if (file) yield (builder) => addFile(builder, file, size, content)
    if (next % PROGRESS_EVERY === 0) {
      onProgress?.({ step: 'files', done: files.length - toRead.length + next, total: files.length })
    }
  }
  onProgress?.({ step: 'files', done: files.length, total: files.length })
}

/** Indexes the blobs that the cache has not seen, and returns all of the files in the order given. */
export async function indexFiles(
  request: SnapshotRequest,
  files: readonly FileToIndex[],
): Promise<Collection<FileSummary>> {
  const keys = files.map(keyOf)
  const segments = await openSegments(join(request.indexDir, 'files'), keys, (missing) => {
    const unread = new Set(missing)
    return readFiles(
      request,
      files.filter((_, index) => unread.delete(keys[index] ?? '')),
    )
  })
  return new Collection(keys, segments)
}
