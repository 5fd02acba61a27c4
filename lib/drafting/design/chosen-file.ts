/** A file of the draft, and why it is there. */
export interface ChosenFile {
  path: string
  intent: 'create' | 'modify' | 'delete'
  /** `core` does the work, `wiring` connects it, and a `companion` is no code: a manifest, a translation, a document. */
  role: 'core' | 'wiring' | 'schema' | 'companion'
  /** Completes "this file is here because it…". */
  why: string
  /** The success criteria that are clearly about this file. */
  criteria?: string[]
  /** The function or class to start from. */
  definition?: string | null
  /** For a new file: an existing one to model it on. */
  model?: string
  /** Chosen files that it will use, beyond those that it imports today. */
  needs?: string[]
}
