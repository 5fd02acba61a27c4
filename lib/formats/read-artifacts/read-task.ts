import { PRIORITIES, TASK_STATUSES, type Priority, type Task, type TaskStatus } from '@/lib/engine/tasks/task'
import { resolveReferences, unescaped } from '@/lib/formats/markdown/escape'
import { folded, openArtifact, type ArtifactFile } from './artifact-file'

const OTHER_NAMES = new Map<string, TaskStatus>([
  ['todo', 'not-started'],
  ['pending', 'not-started'],
  ['doing', 'in-progress'],
  ['started', 'in-progress'],
  ['review', 'for-review'],
  ['inreview', 'for-review'],
  ['done', 'completed'],
  ['complete', 'completed'],
])

/** Null for a word that names no status. */
export function readStatus(word: string): TaskStatus | null {
  return TASK_STATUSES.find((status) => folded(status) === folded(word)) ?? OTHER_NAMES.get(folded(word)) ?? null
}

export interface TaskDocument extends Pick<Task, 'title' | 'goal' | 'files' | 'test'> {
  id: string
  criterion: string
  status: TaskStatus | null
  priority: Priority | null
  /** Full ids. */
  dependencies: string[]
}

function texts(value: unknown): string[] {
  return [value].flat().filter((item): item is string => typeof item === 'string' && item !== '')
}

/** The paths that a task's frontmatter lists under `files`, for one intent. */
export function filesIn(file: ArtifactFile, intent: string): string[] {
  const files = file.value('files')
  return texts(typeof files === 'object' && files !== null ? Reflect.get(files, intent) : null)
}

export function readTask(text: string): TaskDocument {
  const file = openArtifact(text)
  const sentence = (section: string): string =>
    unescaped(
      file
        .lines(section)
        .map((line) => line.text)
        .join(' '),
    )
  const goal = file.prose('Goal')
  const isOneLine = goal === resolveReferences(file.lines('Goal')[0]?.text ?? '')
  return {
    id: file.field('id'),
    title: texts(file.value('title')).join(' '),
    goal: isOneLine ? sentence('Goal') : goal,
    criterion: sentence('Acceptance Criterion'),
    status: readStatus(file.field('status')),
    priority: PRIORITIES.find((priority) => priority === file.field('priority').toUpperCase()) ?? null,
    dependencies: texts(file.value('dependencies')),
    files: { create: filesIn(file, 'create'), modify: filesIn(file, 'modify'), delete: filesIn(file, 'delete') },
    test: filesIn(file, 'test')[0] ?? null,
  }
}
