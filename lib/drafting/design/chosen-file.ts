import { nameOf } from '@/lib/engine/assessment/path-roles'
import { code } from '@/lib/drafting/request/words'

/** A file of the draft, and why it is there. */
export interface ChosenFile {
  path: string
  intent: 'create' | 'modify' | 'delete'
  /** `core` does the work, `wiring` connects new code, and a `companion` goes with whichever unit is nearest. */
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

/** The shortest way to point at the place: its definition, or else its file. */
export function placeOf({ definition, path }: ChosenFile): string {
  return definition ? code(definition) : shortPath(path)
}

/** A file's name, with its folder where the name alone says nothing. */
export function shortPath(path: string): string {
  const isNameless = /^(?:index|mod|lib|main|__init__|base|page|route|types|utils?|models|views)\./.test(nameOf(path))
  return code(isNameless ? path.split('/').slice(-2).join('/') : nameOf(path))
}
