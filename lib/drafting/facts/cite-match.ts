import type { Citation } from '@/lib/engine/artifacts/citation'
import { cite } from '@/lib/repo/citations/cite'
import type { Snapshot } from '@/lib/repo/snapshot'

/** The line that holds an offset of a file's text. */
export function citeOffset(commit: string, path: string, text: string, offset: number): Citation {
  const startLine = text.slice(0, offset).split('\n').length
  return cite({ commit, path, startLine, lines: text.split(/\r?\n/, startLine).slice(-1) })
}

/** The first line of a file on which a pattern matches. Comments do not count. */
export async function citeMatch(path: string, pattern: RegExp, snapshot: Snapshot): Promise<Citation | null> {
  const lines = (await snapshot.read(path))?.split(/\r?\n/) ?? []
  const index = lines.findIndex((line) => !/^\s*(?:#(?!\[)|\/\/|\/?\*|<!--|--)/.test(line) && pattern.test(line))
  if (index < 0) return null
  return cite({ commit: snapshot.commit, path, startLine: index + 1, lines: lines.slice(index, index + 1) })
}

/** The paths nearest the root first. */
export function shallowestFirst(paths: string[]): string[] {
  return paths.toSorted((a, b) => a.split('/').length - b.split('/').length)
}
