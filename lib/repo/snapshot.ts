import type { Forecast, Precedent } from '@/lib/repo/precedents/forecast'
import type { Kind } from '@/lib/repo/precedents/observe'
import type { Located, Occurrence, Passage, RankedCommit, RepoFile } from './found'

/** How well a set of files answers a request. */
export type Fit = 'good' | 'doubtful' | 'poor'
/** Whether one file has a place in that set. */
export type Standing = 'supported' | 'doubtful' | 'stray'

export interface JudgedFile {
  path: string
  standing: Standing
  /** What speaks for it, strongest first. */
  reasons: string[]
}

/** Something that goes with a set of files. */
interface Companion {
  chance: number
  reason: string
  /** The file of the set that it goes with most, if one stands out. */
  tiedTo: string | null
}

/** A kind of new file, such as a migration, that changes like this one usually bring. */
export interface UsualAddition extends Companion {
  /** A glob, such as `db/migrate/*.rb`. */
  shape: string
  example: string
}

export interface JudgedFiles {
  fit: Fit
  /** Whether the request may well be about this repository, though no file need count as a match. */
  belongs: boolean
  /** Tests are left out: they follow the code that they test. */
  files: JudgedFile[]
  /** Existing files that go with these, likeliest first. */
  omissions: (Companion & { path: string })[]
  additions: UsualAddition[]
}

/** One commit of a repository, indexed. Nothing after that commit is visible through it. */
export interface Snapshot {
  readonly commit: string
  readonly files: readonly RepoFile[]
  /** Searches, precedents and omissions keep to these. Empty for the whole repository. */
  readonly folders: readonly string[]
  /** The same commit, searched in these folders only. All of its files can still be listed and read. */
  within: (folders?: readonly string[]) => Snapshot
  /** How many commits of history are indexed. */
  readonly historyLength: number
  file: (path: string) => RepoFile | undefined
  /** Null for a missing, binary or oversized file. */
  read: (path: string) => Promise<string | null>
  /** `limit` bounds `files` and defaults to 10. */
  locate: (query: string, limit?: number) => Located
  /** The lines of a file that best answer a query. Unparsed, which is much quicker, their definition is a guess. */
  passage: (path: string, query: string, options?: { parse: boolean }) => Promise<Passage | null>
  /** Whether some files are the change that a query asks for, and which go with them. A path may be that of a new file. */
  judgeFiles: (query: string, paths: readonly string[]) => Promise<JudgedFiles>
  searchHistory: (query: string, limit?: number) => RankedCommit[]
  /** The closest past changes, and the files that they and the search point to. */
  forecast: (query: string, kind?: Kind<string>) => Forecast
  /** One commit, mapped onto a query. Null if the repository has none of that name. */
  precedent: (revision: string, query: string) => Promise<Precedent | null>
  definitionsOf: (symbol: string) => Occurrence[]
  importsOf: (path: string) => string[]
  importersOf: (path: string) => string[]
  /** Files that changed in the same commits, most often first. `share` is of this file's commits. */
  changedWith: (path: string) => { path: string; commits: number; share: number }[]
  /** How many indexed commits touched the file. */
  churn: (path: string) => number
  /** Where a path that no longer exists lives now, if history shows it moving. */
  renamedTo: (path: string) => string | null
}
