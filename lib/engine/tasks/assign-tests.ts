import type { Unit } from '@/lib/engine/artifacts/design'
import { isManifest, isTranslation } from '@/lib/engine/assessment/path-roles'
import { allFiles, splitFileList, unitFiles } from './criterion-files'
import type { Task } from './task'
import { habitualTest, conventionOf } from './test-naming'
import { deriveTestPath, freeTestPath } from './test-path'
import { isInsideRepository, testsOf } from './unit-rows'
import { nameWordsOf } from '@/lib/text/words'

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
  const code = sliced.flatMap(({ unit }) => allFiles(unitFiles(unit))).find(conventionOf)
  return code === undefined ? [] : [habitualTest(code)]
}

/** The path after which the test of these files is named. Null when they hold nothing to test. */
function basisOf(files: string[], all: string[], listed: string[]): string | null {
  const testable = files.filter((path) => !isManifest(path) && !isTranslation(path))
  if (listed[0] !== undefined && (files.length === all.length || testable.length === 0)) return listed[0]
  return files.length === 0 ? '' : (testable.find(conventionOf) ?? testable[0] ?? null)
}

function derive(task: Task, basis: string, listed: string[], examples: string[], taken: Set<string>): string {
  const hint = splitFileList(task.criterion ?? '').wording
  if (basis === listed[0]) return freeTestPath(basis, hint, taken)
  const source = basis || nameWordsOf(task.title).slice(0, 4).join('-')
  return deriveTestPath({ source, hint, examples: [...listed.slice(0, MOST_EXAMPLES), ...examples], taken })
}

/**
 * Gives each task its test file: its unit's paths in order, then derived ones, or with `isShared` the unit's first.
 * A task comes with the test that it had before. It keeps it if a person chose it, or else while the path that it was
 * named after stands and its unit lists no path that nobody holds.
 */
export function assignTests(sliced: SlicedUnit[], testExamples: string[], isShared: boolean): void {
  const taken = new Set<string>()
  const settled = new Set<Task>()
  const give = (task: Task, path: string | null | undefined, basis = path): void => {
    if (path == null || settled.has(task) || (taken.has(path) && !isShared)) return
    Object.assign(task, { test: path, testBasis: basis })
    taken.add(path)
    settled.add(task)
  }
  for (const task of sliced.flatMap(({ tasks }) => tasks)) if (task.edited?.includes('test')) give(task, task.test)
  for (const { unit, tasks } of sliced) {
    const listed = new Set(testsOf(unit))
    for (const task of tasks) if (listed.has(task.test ?? '') && !taken.has(task.test ?? '')) give(task, task.test)
  }
  for (const { unit, tasks } of sliced) {
    const free = testsOf(unit).filter((path) => !taken.has(path))
    tasks.filter((task) => !settled.has(task)).forEach((task, index) => give(task, free[index]))
  }

  const open = sliced.flatMap(({ unit, tasks }) => {
    const [all, listed] = [allFiles(unitFiles(unit)), testsOf(unit)]
    return tasks
      .filter((task) => !settled.has(task))
      .map((task) => ({ unit, task, listed, basis: basisOf(isShared ? all : allFiles(task.files), all, listed) }))
  })
  for (const { task, basis } of open)
    if (basis !== null && (task.testBasis ?? basis) === basis) give(task, task.test, basis)

  for (const { unit } of sliced) for (const path of testsOf(unit)) taken.add(path)
  const examples = examplesFor(sliced, testExamples)
  const shared = new Map(open.filter(({ task }) => settled.has(task)).map(({ unit, task }) => [unit, task.test]))
  for (const { unit, task, listed, basis } of open.filter((each) => !settled.has(each.task))) {
    if (basis === null) {
      task.test = null
      delete task.testBasis
      continue
    }
    const ofUnit = isShared ? (listed[0] ?? shared.get(unit)) : null
    give(task, ofUnit ?? derive(task, basis, listed, examples, taken), basis)
    shared.set(unit, task.test)
  }
}
