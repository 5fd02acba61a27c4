import type { FileIntent } from '@/lib/engine/artifacts/design'
import type { Contradiction } from '@/lib/engine/gates/review'
import { refuse } from '@/lib/engine/refusal'
import type { TaskStatus } from '@/lib/engine/tasks/task'

export const MOST_FILE_BYTES = 2_000_000

export function checkFileSize(bytes: number): void {
  if (bytes > MOST_FILE_BYTES) refuse('too_large', 'A plan’s file can be at most 2 MB. Divide it into several plans.')
}

export interface ImportedFile {
  path: string
  intent: FileIntent | 'unknown'
  /** What the intent rests on: a label such as "Modify:", the verb of its sentence, or less than that. */
  basis: 'label' | 'verb' | 'hint'
  line: number
  /** It is no file to change: it is pointed to as one that exists, named in passing, or given to a command. */
  role?: 'reference' | 'aside' | 'command'
  /** How far the words around it take it to be there: none speaks of making anything, or one speaks of adding. */
  presumed?: 'firmly' | 'weakly'
  /** Its sentence allows that it is not there. */
  isDoubtful?: true
  /** It is named outside its task's own text, so its line says nothing of the order of the work. */
  isElsewhere?: true
  /** The highest of its lines that the plan names. */
  lastLine?: number
  /** Where it goes, when it is deleted by a move. */
  movedTo?: string
  /** What the audit made of it, from the top of the repository. Absent when nothing can be claimed of it. */
  claim?: { path: string; intent: FileIntent }
}

export interface ImportedTask {
  /** As in its file. */
  id: string
  title: string
  line: number
  status: TaskStatus
  parentId: string | null
  /** The phase, section or top-level task that it stands in. */
  group: string
  dependencies: string[]
  files: ImportedFile[]
  criterion: string | null
  /** The rest of what the file says of it, commands included. It is only ever shown. */
  details: string
}

/** How a sentence opens with a task: an id such as 2.1 does not say what it is. */
export function taskName({ id }: Pick<ImportedTask, 'id'>): string {
  return /^[TU]-?\d|^task/i.test(id) ? id : `Task ${id}`
}

export interface AuditFinding {
  severity: 'error' | 'warning'
  code:
    | 'missing-path'
    | 'existing-path'
    | 'missing-symbol'
    | 'shared-file'
    | 'cycle'
    | 'unknown-dependency'
    | 'duplicate-id'
    | 'no-criterion'
    | 'unmet-must-have'
    | 'unreadable-line'
    | 'not-approved'
    | 'unrelated-path'
    | 'likely-omission'
    | Contradiction['kind']
  /** The file that it is about, if it is about one. */
  path?: string
  line: number
  message: string
  suggestions: string[]
}

export function finding(
  severity: AuditFinding['severity'],
  code: AuditFinding['code'],
  line: number,
  message: string,
  suggestions: string[] = [],
): AuditFinding {
  return { severity, code, line, message, suggestions }
}

export function fileFinding(path: string, ...rest: Parameters<typeof finding>): AuditFinding {
  return { ...finding(...rest), path }
}

/** A file that a GSD plan promises. `pattern` must be found in it, or else in the file that it links `to`. */
export interface MustHave {
  line: number
  path: string
  pattern: string | null
  to: string | null
  /** It links to an address, which code often builds from a name. */
  isToRoute?: true
}

export interface ImportedPlan {
  /** The id of a format of `lib/formats/import`. */
  format: string
  title: string
  overview: string
  /** The whole text, where an agent submitted it: nobody has a file of it to open, so it becomes the design. */
  design?: string
  /** Of the plan as a whole. */
  criteria: string[]
  tasks: ImportedTask[]
  findings: AuditFinding[]
  /** What its own tool calls it, where other files of the repository go by that. */
  key?: string
  /** Keys of the plans that come first. */
  earlierPlans?: { key: string; line: number }[]
  mustHaves?: MustHave[]
  /** The paths that it names and that are no file of a task. An audit checks them and keeps none. */
  mentions?: ImportedFile[]
  /** Of a file that can hold several plans: the name of each, and the one that was read. */
  tags?: { all: string[]; chosen: string }
}

/** Where a plan on the board came from. */
export interface Origin {
  /** The id of a format of `lib/formats/import`. */
  format: string
  /** The file's name or path. Null when it was pasted. */
  name: string | null
  /** Which of its file's plans it is, for a format that has tags. */
  tag?: string
  /** Tells whether a later file says anything new. Absent in a plan that 0.1.0 imported. */
  digest?: string
}

export interface AuditedImport extends ImportedPlan {
  /** What its paths were checked against. */
  commit: string
}
