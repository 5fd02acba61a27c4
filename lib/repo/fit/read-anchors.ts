import { isTestPath } from '@/lib/repo/files/classify'
import type { Evidence } from '@/lib/repo/rank/evidence'
import { type Anchor, anchorOf } from './ties'

/** The anchors of those paths that are not tests. */
export function readAnchors(
  readText: (blob: string) => Promise<string | null>,
  evidence: Evidence,
  paths: readonly string[],
): Promise<Anchor[]> {
  const { files, numberOfPath } = evidence.corpus
  const anchored = [...new Set(paths)].filter((path) => !isTestPath(path))
  return Promise.all(
    anchored.map(async (path) => {
      const file = files[numberOfPath.get(path) ?? -1]
      return anchorOf(evidence, path, file?.searchable && file.group !== 'docs' ? await readText(file.blob) : null)
    }),
  )
}
