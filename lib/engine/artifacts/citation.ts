/** Lines of a file at a commit. Only the server makes one. */
export interface Citation {
  commit: string
  path: string
  startLine: number
  endLine: number
  hash: string
  lines: string[]
}
