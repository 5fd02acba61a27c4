import type { Side } from '@/lib/formats/publishing/take-in'
import type { Source, TrackedFile } from '@/lib/formats/publishing/tracked-file'
import { contains } from '@/lib/repo/publish/merge-tips'
import { listEntries, readFiles } from '@/lib/repo/publish/read-files'
import { decode } from '@/lib/text/decode'

export interface ReadSide extends Side {
  /** Paths that hold no text: a link, a folder, a binary or a file over 2 MB. */
  unreadable: string[]
}

/** Null when it is no text. A byte order mark is kept, to be written again. */
function textOf(bytes: Buffer | null): string | null {
  const decoded = bytes && decode(bytes)
  if (!decoded || decoded.text.includes('\0')) return null
  return (/-sig$/i.test(decoded.encoding) ? '\uFEFF' : '') + decoded.text
}

/** A plan's files as a branch has them. */
export async function readSide(
  gitDir: string,
  source: Source & { isDefault: boolean },
  files: TrackedFile[],
): Promise<ReadSide> {
  const side: ReadSide = { ...source, texts: new Map(), contains: new Set(), unreadable: [] }
  const paths = files.flatMap((file) => file.paths)
  for (const [path, bytes] of await readFiles(gitDir, await listEntries(gitDir, source.commit, 'docs'), paths)) {
    const text = textOf(bytes)
    if (text === null) side.unreadable.push(path)
    else side.texts.set(path, text)
  }
  const versions = source.isDefault ? files.flatMap(({ towardsMain }) => towardsMain) : []
  for (const commit of new Set(versions.map((version) => version.commit))) {
    if (await contains(gitDir, source.commit, commit)) side.contains.add(commit)
  }
  return side
}
