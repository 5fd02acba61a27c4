import { baseOf, folderOf, withoutExtension } from '@/lib/text/paths'

export interface TestRunner {
  /** Where it is run from. Empty for the top of the repository. */
  folder: string
  /** The source of a regular expression for the test paths that it runs. */
  pattern: string
  command: string
  /** What follows the command, to run only one test file. */
  target: keyof typeof TARGETS
}

/** How work is done in the folders of a plan's files, as the last check of its design found. */
export interface Conventions {
  /** Files of rules for coding agents, each with the folder that it governs. */
  rules: { path: string; folder: string }[]
  /** The nearest first. */
  runners: TestRunner[]
  /** For the files of units that list no test, as an agent's steps seldom do: the test that covers each. */
  covering?: { path: string; test: string }[]
}

const TARGETS = {
  file: (path: string) => path,
  package: (path: string) => `./${folderOf(path)}`,
  name: baseOf,
  module: (path: string) => withoutExtension(path).replaceAll('/', '.'),
  everything: () => '',
}

function isIn(folder: string, path: string): boolean {
  return folder === '' || path.startsWith(`${folder}/`)
}

/** A path is someone's text, so it must reach the command as one word that is no option. */
function shellWord(text: string): string {
  const word = text.replace(/^-/, './-')
  return /^[\w./@+-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`
}

export function testCommandOf(conventions: Conventions | undefined, test: string | null): string | null {
  if (test === null) return null
  const runner = conventions?.runners.find(
    ({ folder, pattern }) => isIn(folder, test) && new RegExp(pattern).test(test),
  )
  if (!runner) return null
  const { folder, command, target } = runner
  const run = command + shellWord(TARGETS[target](folder === '' ? test : test.slice(folder.length + 1)))
  return folder === '' ? run : `cd ${shellWord(folder)} && ${run}`
}

export function coveringTest(conventions: Conventions | undefined, paths: string[]): string | null {
  const found = conventions?.covering?.filter(({ path }) => paths.includes(path)) ?? []
  return (found.find(({ path, test }) => path === test) ?? found[0])?.test ?? null
}

export function rulesFor(conventions: Conventions | undefined, paths: string[]): string[] {
  const rules = conventions?.rules ?? []
  return rules.filter(({ folder }) => folder === '' || paths.some((path) => isIn(folder, path))).map(({ path }) => path)
}
