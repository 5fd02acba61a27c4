import { readClaimedPath } from '@/lib/engine/artifacts/claimed-path'
import { isBlank } from '@/lib/engine/limits'
import { allFiles } from './criterion-files'
import type { Task } from './task'
import { isInsideRepository } from './unit-rows'

/** Why this path cannot be a task's test. `holder` is another task that has it. */
export function testProblem(path: string, holder: Task | undefined): string | null {
  if (!isInsideRepository(path)) return `${path} is outside the repository. Give a path from its root.`
  if (readClaimedPath(path).kind !== 'file')
    return 'A task needs one test file. Give its path, not a folder or a pattern.'
  return holder ? `${path} is the test of ${holder.label}. Give each task a file of its own.` : null
}

/** What keeps sliced tasks from being saved. Their steps need no check, since they are derived, Red first. */
export function taskProblems(tasks: Task[], sharedTests = false): string[] {
  const holders = new Map((sharedTests ? [] : tasks).toReversed().map((task) => [task.test, task]))
  return tasks.flatMap((task) => {
    const holder = holders.get(task.test)
    const outside = allFiles(task.files).filter((path) => !isInsideRepository(path))
    return [
      isBlank(task.criterion ?? '') ? 'It has no acceptance criterion.' : null,
      task.test === null ? null : testProblem(task.test, holder === task ? undefined : holder),
      ...outside.map((path) => `${path} is outside the repository.`),
    ].flatMap((problem) => (problem === null ? [] : `${task.label}: ${problem}`))
  })
}
