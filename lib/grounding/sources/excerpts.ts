import type { FileMatch } from '@/lib/engine/gates/evidence'
import type { Snapshot } from '@/lib/repo/snapshot'
import type { Candidate } from './repo-source'

const LINE_CHARACTERS = 400

export function withoutExcerpt({ path, group, reasons }: Candidate): FileMatch {
  return { path, group, reasons, excerpt: null }
}

export async function withExcerpt(candidate: Candidate, snapshot: Snapshot): Promise<FileMatch> {
  const passage = await snapshot.passage(candidate.path, candidate.query)
  return {
    ...withoutExcerpt(candidate),
    excerpt: passage && {
      ...passage,
      lines: passage.lines.map((line) => line.slice(0, LINE_CHARACTERS)),
      highlights: passage.highlights.filter(({ to }) => to <= LINE_CHARACTERS),
    },
  }
}
