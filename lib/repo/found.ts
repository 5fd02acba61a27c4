export type FileGroup = 'source' | 'test' | 'docs' | 'config'

export interface RepoFile {
  path: string
  blob: string
  size: number
  group: FileGroup
  /** False for binaries, generated files and files over 1 MB: they are listed but not searched. */
  searchable: boolean
}

export interface RankedFile {
  path: string
  group: FileGroup
  /** From 0 to 1; comparable within one query. */
  score: number
  /** Whether the file counts as a match. Sharing a word is not enough. */
  relevant: boolean
  /** Why it ranks here, in plain words, strongest first. */
  reasons: string[]
}

export interface Located {
  /** HIGH from three matches, MEDIUM from one, otherwise LOW. */
  confidence: 'HIGH' | 'MEDIUM' | 'LOW'
  /** How many files are relevant, listed or not. */
  matches: number
  /** The files most likely to change, best first, whatever the confidence. */
  files: RankedFile[]
  /** The best few of each group, so that tests and docs are not crowded out by source. */
  groups: Record<FileGroup, RankedFile[]>
  /** What would sharpen a vague request. Empty for a clear one. */
  sharpen: string[]
}

export interface Passage {
  /** Counted from 1. */
  startLine: number
  lines: string[]
  /** `line` is a line number of the file; `from` and `to` are offsets in that line. */
  highlights: { line: number; from: number; to: number }[]
  /** The function or class that the lines belong to, where one is known. */
  definition: string | null
}

export interface PastCommit {
  id: string
  subject: string
  /** ISO 8601. */
  date: string
  files: string[]
}

export interface RankedCommit extends PastCommit {
  score: number
  relevant: boolean
  reasons: string[]
}

export interface Occurrence {
  path: string
  line: number
}
