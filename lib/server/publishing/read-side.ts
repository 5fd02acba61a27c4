import type { Side } from '@/lib/formats/publishing/sync-edits'
import type { Source, TrackedFile } from '@/lib/formats/publishing/tracked-file'
import { versionsSince } from '@/lib/repo/publish/file-history'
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

/** A squash leaves no trace of which publish it was, except the text that it brought. */
async function earlierTexts(gitDir: string, tip: string, files: TrackedFile[]): Promise<Side['earlier']> {
  const undecided = files.filter(({ towardsMain }) => towardsMain.length > 1)
  const texts: Side['earlier'] = []
  for (const since of new Set(undecided.flatMap(({ towardsMain }) => towardsMain[0]?.commit ?? []))) {
    const paths = undecided.filter(({ towardsMain }) => towardsMain[0]?.commit === since).flatMap((file) => file.paths)
    for (const { path, content } of await versionsSince(gitDir, { since, tip }, paths)) {
      const text = textOf(content)
      if (text !== null) texts.push({ path, text })
    }
  }
  return texts
}

/** A plan's files as a branch has them. */
export async function readSide(
  gitDir: string,
  source: Source & { isDefault: boolean },
  files: TrackedFile[],
): Promise<ReadSide> {
  const side: ReadSide = { ...source, texts: new Map(), earlier: [], contains: new Set(), unreadable: [] }
  const paths = files.flatMap((file) => file.paths)
  for (const [path, bytes] of await readFiles(gitDir, await listEntries(gitDir, source.commit, 'docs'), paths)) {
    const text = textOf(bytes)
    if (text === null) side.unreadable.push(path)
    else side.texts.set(path, text)
  }
  if (!source.isDefault) return side
  side.earlier = await earlierTexts(gitDir, source.commit, files)
  const versions = files.flatMap(({ towardsMain }) => towardsMain)
  for (const commit of new Set(versions.map((version) => version.commit))) {
    if (await contains(gitDir, source.commit, commit)) side.contains.add(commit)
  }
  return side
}
