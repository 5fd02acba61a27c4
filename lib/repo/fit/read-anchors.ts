import { groupOf } from '@/lib/repo/files/classify'
import { decode } from '@/lib/text/decode'
import { languageOf } from '@/lib/repo/files/language'
import { readBlobs } from '@/lib/repo/git/read-blobs'
import type { Evidence } from '@/lib/repo/rank/evidence'
import { type Anchor, anchorOf } from './ties'

/** The anchors of those paths that are not tests, read in one pass. */
export async function readAnchors(gitDir: string, evidence: Evidence, paths: readonly string[]): Promise<Anchor[]> {
  const { files, numberOfPath } = evidence.corpus
  const anchored = [...new Set(paths)].filter((path) => groupOf(path, languageOf(path)) !== 'test')
  const blobOf = (path: string): string[] => {
    const file = files[numberOfPath.get(path) ?? -1]
    return file?.searchable && file.group !== 'docs' ? [file.blob] : []
  }
  const texts = new Map<string | undefined, string | null>()
  for await (const { id, content } of readBlobs(gitDir, anchored.flatMap(blobOf))) {
    texts.set(id, (content && decode(content)?.text) ?? null)
  }
  return anchored.map((path) => anchorOf(evidence, path, texts.get(blobOf(path)[0]) ?? null))
}
