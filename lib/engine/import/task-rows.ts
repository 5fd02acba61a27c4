import type { UnitFile } from '@/lib/engine/artifacts/design'
import { listOf, shortened } from '@/lib/text/wording'
import { LIMITS } from '@/lib/engine/limits'
import type { Task, TaskFiles } from '@/lib/engine/tasks/task'
import { firstClause } from '@/lib/engine/tasks/task-wording'

/** An imported task's words as a row of its unit's criteria. */
export function asCriterion(text: string): string {
  return shortened(text.replace(/\s+/g, ' '), LIMITS.lineCharacters).trim()
}

export function importedTaskTitle(text: string): string {
  return firstClause(asCriterion(text), LIMITS.titleCharacters)
}

export function rowsOfTask({ files, test }: Pick<Task, 'files' | 'test'>): UnitFile[] {
  const changed = (['create', 'modify', 'delete'] as const).flatMap((intent) =>
    files[intent].map((path) => ({ path, intent })),
  )
  return test === null ? changed : [{ path: test, intent: 'test' }, ...changed]
}

/** A task has one test, so any further one is a file that it changes. */
export function withRows(task: Task, rows: UnitFile[]): Task {
  const test = rows.find(({ intent }) => intent === 'test')?.path ?? null
  const files: TaskFiles = { create: [], modify: [], delete: [] }
  for (const { path, intent } of rows) {
    const list = files[intent === 'test' ? 'modify' : intent]
    if (!list.includes(path) && !(intent === 'test' && path === test)) list.push(path)
  }
  return { ...task, files, test }
}

/** A path that no unit lists is checked by no gate, so it is no file of the task. Its notes keep it. */
export function withUnlistedInNotes(task: Task, listed: Set<string>): Task {
  const rows = rowsOfTask(task)
  const isListed = ({ path }: UnitFile): boolean =>
    listed.has(path) || (path === task.test && !!task.edited?.includes('test'))
  const unlisted = rows.filter((row) => !isListed(row)).map(({ intent, path }) => `\`${path}\` (${intent})`)
  if (unlisted.length === 0) return task
  const note = `The imported file also names ${listOf(unlisted, Infinity)}, which no check has confirmed.`
  return { ...withRows(task, rows.filter(isListed)), notes: [task.notes, note].filter(Boolean).join('\n') }
}
