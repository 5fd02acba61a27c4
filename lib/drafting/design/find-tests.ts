import { baseOf, extensionOf, isCode, languageOf, nameOf, nearness } from '@/lib/drafting/paths'
import { sharedCount, stemsOf, wordsOf } from '@/lib/drafting/request/words'
import { folderOf } from '@/lib/engine/assessment/path-roles'
import type { Snapshot } from '@/lib/repo/snapshot'

const MARKED = /^tests?[_.-]|[_.-](?:test|spec)s?\.|[a-z](?:Tests?|Spec)\./
const NOT_A_TEST =
  /(?:^|\/)(?:fixtures?|__fixtures__|testdata|__snapshots__|helpers?|support|node_modules)\/|(?:^|[/_.-])(?:helpers?|utils?|conftest|setup)\.\w+$/
const MOST_EXAMPLES = 8

/** Files of test cases, not their helpers and fixtures. */
export function testPaths(snapshot: Snapshot): string[] {
  const all = snapshot.files.filter(({ group, path }) => group === 'test' && isCode(path)).map(({ path }) => path)
  const marked = all.filter(
    (path) => MARKED.test(nameOf(path)) && !/(?:^|\/)(?:fixtures?|testdata)\/|^test[_-](?:helper|utils)\./.test(path),
  )
  const plain = all.filter((path) => !NOT_A_TEST.test(path))
  return marked.length * 4 >= plain.length ? marked : plain
}

function kinOf(path: string): string | undefined {
  return /^(?:[cm]?[jt]sx?|vue|svelte|s?css)$/.test(extensionOf(path)) ? 'JavaScript' : languageOf(path)
}

function subjectOf(path: string): string {
  const words = wordsOf(baseOf(path)).filter((word) => !/^(?:tests?|spec|index|init|mod)$/.test(word))
  return words.length > 0 || !path.includes('/') ? words.join(' ') : subjectOf(folderOf(path))
}

/** Existing tests of a source file, the surest first: by name, by import, and by changing together. */
export function testsOf(source: string, tests: string[], snapshot: Snapshot): { path: string; certainty: number }[] {
  const importers = new Set(snapshot.importersOf(source))
  const shares = new Map(
    snapshot
      .changedWith(source)
      .filter(({ commits }) => commits >= 2)
      .map(({ path, share }) => [path, share]),
  )
  const subject = subjectOf(source)
  const folders = stemsOf(folderOf(source))
  return tests
    .map((path) => {
      const isNamesake = subjectOf(path) === subject && kinOf(path) === kinOf(source)
      const isPlaced =
        folderOf(path) === folderOf(source) ||
        !folderOf(path).includes('/') ||
        sharedCount(stemsOf(folderOf(path)), folders) * 2 >= folders.size
      const byName = isNamesake ? (isPlaced ? 0.6 : 0.15) + nearness(path, source) / 50 : 0
      // A Go test imports whole packages, and a popular module is imported by tests of everything.
      const byImport = importers.has(path) && !source.endsWith('.go') ? (importers.size <= 8 ? 0.3 : 0.15) : 0
      return { path, certainty: byName + byImport + (shares.get(path) ?? 0) * 1.5 }
    })
    .filter(({ certainty }) => certainty > 0)
    .toSorted((a, b) => b.certainty - a.certainty)
}

/** Real tests near these files, in their languages. */
export function testExamplesFor(sources: string[], tests: string[], snapshot: Snapshot): string[] {
  const examples = sources.map((source) => {
    const kin = tests.filter((path) => kinOf(path) === kinOf(source))
    const own = testsOf(source, kin, snapshot)
      .slice(0, 1)
      .map(({ path }) => path)
    const near = kin.toSorted(
      (a, b) => nearness(b, source) - nearness(a, source) || a.split('/').length - b.split('/').length,
    )
    return [...own, ...near.slice(0, 2)]
  })
  const found = [...new Set(examples.flat())]
  return (found.length > 0 ? found : tests.slice(0, 2)).slice(0, MOST_EXAMPLES)
}
