import { posix } from 'node:path'
import { languageOf } from '@/lib/repo/files/language'
import { isFamily } from '@/lib/text/languages'
import type { Snapshot } from '@/lib/repo/snapshot'

const TEST_AFFIX = /^tests?[_-]|[._-](?:tests?|spec)$|(?<=[a-z])(?:Tests?|Spec)$/
const NEUTRAL_FOLDERS = new Set(['src', 'lib', 'app', 'main', 'test', 'tests', 'spec', '__tests__', 'unit', '.'])
/** A test that changes in this share of a file's commits is its test, whatever it is called. */
const USUAL_SHARE = 0.1
const USUAL_COMMITS = 3

function subjectName(path: string): string {
  return posix.parse(path).name.replace(TEST_AFFIX, '').toLowerCase()
}

function foldersOf(path: string): string[] {
  return posix
    .dirname(path)
    .split('/')
    .filter((folder) => !NEUTRAL_FOLDERS.has(folder))
}

/** Rust keeps unit tests in the file that they test. */
export async function testsItself(snapshot: Snapshot, path: string): Promise<boolean> {
  return path.endsWith('.rs') && ((await snapshot.read(path)) ?? '').includes('#[cfg(test)]')
}

/** Finds a file's tests: those named after it, those that usually change with it, and those that import it. */
export function testFinder(snapshot: Snapshot): (path: string) => string[] {
  const isTest = (path: string): boolean => snapshot.file(path)?.group === 'test' && isFamily(languageOf(path))
  const byName = new Map<string, string[]>()
  for (const { path, group } of snapshot.files) {
    if (group !== 'test') continue
    const namesakes = byName.get(subjectName(path))
    if (namesakes) namesakes.push(path)
    else byName.set(subjectName(path), [path])
  }

  return (path) => {
    const folder = foldersOf(path).at(-1)
    const namesakes = (byName.get(subjectName(path)) ?? []).filter((test) => TEST_AFFIX.test(posix.parse(test).name))
    // Many folders have a `utils`: a namesake counts when it is the only one, or its folder agrees.
    const named = namesakes.filter((test) => namesakes.length === 1 || foldersOf(test).at(-1) === folder)
    const changed = snapshot
      .changedWith(path)
      .filter((other) => other.share >= USUAL_SHARE && other.commits >= USUAL_COMMITS)
      .map((other) => other.path)
    return [...new Set([...named, ...changed, ...snapshot.importersOf(path)])].filter(
      (test) => test !== path && isTest(test),
    )
  }
}
