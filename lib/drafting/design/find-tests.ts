import { isCode, nearness, sourcePaths } from '@/lib/drafting/paths'
import { languageNameOf } from '@/lib/text/languages'
import { attachKindOf } from '@/lib/grounding/attach-points'
import type { Snapshot } from '@/lib/repo/snapshot'
import { baseOf, extensionOf, folderOf, nameOf } from '@/lib/text/paths'
import { sharedCount, stemsOf, wordsOf } from '@/lib/text/words'

const MARKED = /^tests?[_.-]|[_.-](?:test|spec)s?\.|[a-z](?:Tests?|Spec)\./
const ODDLY_MARKED = /^test[_-](?!.*\.py$)|[a-z]Tests?\.[jt]sx?$/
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
  const cases = marked.length * 4 >= plain.length ? marked : plain
  // Where tests end in their mark, a stray `test_case.rb` or `commonTests.ts` is a library for tests.
  const odd = new Set(cases.filter((path) => ODDLY_MARKED.test(nameOf(path))))
  return odd.size * 5 < cases.length ? cases.filter((path) => !odd.has(path)) : cases
}

/** Without the tests of another package that has code of its own. A package of nothing but tests may cover any. */
export function testsWithinReach(source: string, tests: string[], snapshot: Snapshot): string[] {
  const roots = new Set(snapshot.files.flatMap(({ path }) => (attachKindOf(path) === 'manifest' ? folderOf(path) : [])))
  const packageOf = (path: string): string => (path === '' || roots.has(path) ? path : packageOf(folderOf(path)))
  const withCode = new Set(sourcePaths(snapshot).map(packageOf))
  const own = packageOf(source)
  return tests.filter((test) => {
    const theirs = packageOf(test)
    return theirs === '' || !withCode.has(theirs) || `${own}/`.startsWith(`${theirs}/`)
  })
}

export function kinOf(path: string): string | undefined {
  return /^(?:[cm]?[jt]sx?|vue|svelte|s?css)$/.test(extensionOf(path)) ? 'JavaScript' : languageNameOf(path)
}

export function subjectOf(path: string): string {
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
  // Of two files of one name, a test belongs to the one whose folder it repeats.
  const twins = sourcePaths(snapshot).filter((path) => nameOf(path) === nameOf(source) && path !== source)
  const repeatsFolder = (test: string, path: string): boolean => nameOf(folderOf(test)) === nameOf(folderOf(path))
  return tests
    .map((path) => {
      const isNamesake =
        (repeatsFolder(path, source) || !twins.some((twin) => repeatsFolder(path, twin))) &&
        subjectOf(path) === subject &&
        kinOf(path) === kinOf(source) &&
        (!source.endsWith('.go') || folderOf(path) === folderOf(source))
      const isPlaced =
        folderOf(path) === folderOf(source) ||
        !folderOf(path).includes('/') ||
        sharedCount(stemsOf(folderOf(path)), folders) * 2 >= folders.size
      const byName = isNamesake ? (isPlaced ? 0.6 : 0.15) + nearness(path, source) / 50 : 0
      // A Go test imports whole packages, and a popular module is imported by tests of everything.
      const byImport = importers.has(path) && !source.endsWith('.go') ? (importers.size <= 8 ? 0.3 : 0.15) : 0
      return { path, certainty: byName + byImport + (shares.get(path) ?? 0) }
    })
    .filter(({ certainty }) => certainty > 0)
    .toSorted((a, b) => b.certainty - a.certainty)
}

/** Real tests near these files, in their languages. */
export function testExamplesFor(sources: string[], tests: string[], snapshot: Snapshot): string[] {
  const crowds = new Map<string, number>()
  for (const path of tests) crowds.set(folderOf(path), (crowds.get(folderOf(path)) ?? 0) + 1)
  // A file called only `tests.py` shows nothing of how tests are named.
  const named = tests.filter((path) => !/^(?:tests?|specs?|index|mod)$/i.test(baseOf(path)))
  const examples = sources.map((source) => {
    const kin = testsWithinReach(source, named.length > 0 ? named : tests, snapshot).filter(
      (path) => kinOf(path) === kinOf(source),
    )
    const own = testsOf(source, kin, snapshot)
      .slice(0, 1)
      .map(({ path }) => path)
    const folders = stemsOf(folderOf(source))
    const near = kin
      .map((path) => ({
        path,
        fit:
          nearness(path, source) * 2 +
          sharedCount(stemsOf(folderOf(path)), folders) +
          (crowds.get(folderOf(path)) ?? 0) / kin.length,
      }))
      .toSorted((a, b) => b.fit - a.fit)
      .map(({ path }) => path)
    return [...own, ...near.slice(0, 2)]
  })
  const found = [...new Set(examples.flat())]
  return (found.length > 0 ? found : tests.slice(0, 2)).slice(0, MOST_EXAMPLES)
}
