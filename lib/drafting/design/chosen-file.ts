import { nameOf } from '@/lib/engine/assessment/path-roles'
import { listOf } from '@/lib/engine/assessment/wording'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import { code } from '@/lib/drafting/request/words'

/** A file of the draft, and why it is there. */
export interface ChosenFile {
  path: string
  intent: 'create' | 'modify' | 'delete'
  /** `core` does the work, `wiring` connects new code, and a `companion` goes with whichever unit is nearest. */
  role: 'core' | 'wiring' | 'schema' | 'companion'
  /** Completes "this file is here because it…". */
  why: string
  /** The search found it, so nothing says that it needs work apart from the other files. */
  isFound?: boolean
  /** It is only a rival of the best file, or often changes with it, so it may turn out not to change. */
  isCandidate?: boolean
  /** Another file of the draft has the same name. */
  hasNamesake?: boolean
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
export function placeOf(file: ChosenFile): string {
  return file.definition ? code(file.definition) : labelOf(file)
}

/** The shortest name that tells a file from the others of the draft. */
export function labelOf({ path, hasNamesake }: ChosenFile): string {
  return hasNamesake ? code(path) : shortPath(path)
}

/** For a sentence that goes on to name the definition itself. */
export function withoutNamed(file: ChosenFile, sentence: string): ChosenFile {
  return symbolsIn(sentence).includes(file.definition ?? '') ? { ...file, definition: null } : file
}

/** Items for a list. Bare files come first, since in "`run` in a.ts and b.ts" the function seems to be in both. */
export function placesOf(files: ChosenFile[], nameOfFile: (file: ChosenFile) => string): string[] {
  const definitions = new Set(files.flatMap(({ definition }) => definition ?? []))
  return [
    ...files.filter(({ definition }) => !definition).map(nameOfFile),
    ...[...definitions].map(
      (name) => `${code(name)} in ${listOf(files.filter(({ definition }) => definition === name).map(nameOfFile))}`,
    ),
  ]
}

/** A file's name, with its folder where the name alone says nothing. */
export function shortPath(path: string): string {
  const isNameless = /^(?:index|mod|lib|main|__init__|base|page|route|types|utils?|models|views)\./.test(nameOf(path))
  return code(isNameless ? path.split('/').slice(-2).join('/') : nameOf(path))
}
