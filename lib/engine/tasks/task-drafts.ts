import type { Task, TaskDraft, TaskWording } from './task'

const WORDINGS: TaskWording[] = ['title', 'goal', 'notes', 'test']

/** A proposed task's id changes with the design, and its criterion does not. */
export function draftKey({ unitId, criterionId }: Pick<Task, 'unitId' | 'criterionId'>): string {
  return `${unitId ?? ''} ${criterionId ?? ''}`
}

export function rewritten(task: Task, draft: TaskDraft): Task {
  const edited = WORDINGS.filter((name) => name in draft || task.edited?.includes(name))
  const basis = draft.test === undefined ? {} : { testBasis: draft.test }
  return { ...task, ...draft, ...basis, edited, priorityPinned: task.priorityPinned || draft.priority !== undefined }
}

/** A drafted test path gives way if the design has since handed it to another task, unless tasks share their tests. */
export function withDrafts(tasks: Task[], drafts: Record<string, TaskDraft>, sharedTests: boolean): Task[] {
  const tests = new Set(tasks.map(({ test }) => test))
  return tasks.map((task) => {
    const draft = drafts[draftKey(task)]
    if (!draft) return task
    const { test, ...rest } = draft
    if (test === undefined || (tests.has(test) && !sharedTests)) return rewritten(task, rest)
    tests.delete(task.test)
    tests.add(test)
    return rewritten(task, draft)
  })
}
