/** A commit that did something like the request. */
export interface PastChange {
  commit: string
  subject: string
  /** ISO 8601. */
  date: string
  /** As they are called today. */
  files: { path: string; isNew: boolean }[]
}

/** What a Design's files were drafted from. */
export interface Basis {
  /** The closest first. */
  precedents: PastChange[]
  /** The one that a member chose to start from. */
  followed: string | null
  /** Why the files are a guess, if they are. */
  guess: string | null
}
