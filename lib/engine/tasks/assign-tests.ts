import type { Unit } from '@/lib/engine/artifacts/design'
import { allFiles, splitFileList, unitFiles } from './criterion-files'
import type { Task } from './task'
import { habitualTest, languageOf } from './test-naming'
import { deriveTestPath, freeTestPath } from './test-path'
import { isInsideRepository, testsOf } from './unit-rows'
import { tellingWords } from './words'

/** Enough to show a convention, and few enough that slicing stays linear. */
const MOST_EXAMPLES = 30

export interface SlicedUnit {
  unit: Unit
  tasks: Task[]
}

function examplesFor(sliced: SlicedUnit[], testExamples: string[]): string[] {
  const listed = sliced.flatMap(({ unit }) => testsOf(unit))
  const examples = [...testExamples.slice(0, MOST_EXAMPLES), ...listed.slice(0, MOST_EXAMPLES)]
  if (examples.length > 0) return examples.filter(isInsideRepository)
  // A schema or a manual has no language of its own, so its test takes that of the plan's code.
  const code = sliced.flatMap(({ unit }) => allFiles(unitFiles(unit))).find(languageOf)
  return code === undefined ? [] : [habitualTest(code)]
}

function derive(task: Task, unit: Unit, examples: string[], taken: Set<string>): string {
  const hint = splitFileList(task.criterion ?? '').wording
  const listed = testsOf(unit)
  const files = allFiles(task.files)
  const hasOwnFiles = files.length < allFiles(unitFiles(unit)).length
  if (listed[0] !== undefined && !hasOwnFiles) return freeTestPath(listed[0], hint, taken)
  const source = files.find(languageOf) ?? files[0] ?? tellingWords(task.title).slice(0, 4).join('-')
  return deriveTestPath({ source, hint, examples: [...listed.slice(0, MOST_EXAMPLES), ...examples], taken })
}

/**
 * Gives every task a test file of its own: its unit's paths in order, then derived ones. A task comes with the test
 * that it had before, and keeps it if a person chose it, or unless its unit now lists a path that nobody holds.
 */
export function assignTests(sliced: SlicedUnit[], testExamples: string[]): void {
  const taken = new Set<string>()
  const settled = new Set<Task>()
  const give = (task: Task, path: string | null | undefined): void => {
    if (path == null || settled.has(task) || taken.has(path)) return
    task.test = path
    taken.add(path)
    settled.add(task)
  }
  for (const task of sliced.flatMap(({ tasks }) => tasks)) if (task.edited?.includes('test')) give(task, task.test)
  for (const { unit, tasks } of sliced) {
    const listed = new Set(testsOf(unit))
    for (const task of tasks) if (listed.has(task.test ?? '')) give(task, task.test)
  }
  for (const { unit, tasks } of sliced) {
    const free = testsOf(unit).filter((path) => !taken.has(path))
    tasks.filter((task) => !settled.has(task)).forEach((task, index) => give(task, free[index]))
  }
  for (const task of sliced.flatMap(({ tasks }) => tasks)) give(task, task.test)

  for (const { unit } of sliced) for (const path of testsOf(unit)) taken.add(path)
  const examples = examplesFor(sliced, testExamples)
  for (const { unit, tasks } of sliced) {
    for (const task of tasks) if (!settled.has(task)) give(task, derive(task, unit, examples, taken))
  }
}
