import { createHash } from 'node:crypto'

/** Lines of a file at a commit. Lines are counted from 1, and `endLine` is one of them. */
export interface Citation {
  commit: string
  path: string
  startLine: number
  endLine: number
  hash: string
  lines: string[]
}

/** The hash is of the lines alone, so it stays the same wherever they move. */
export function cite(at: { commit: string; path: string; startLine: number; lines: readonly string[] }): Citation {
  return {
    commit: at.commit,
    path: at.path,
    startLine: at.startLine,
    endLine: at.startLine + at.lines.length - 1,
    hash: createHash('sha256').update(at.lines.join('\n')).digest('hex'),
    lines: [...at.lines],
  }
}
