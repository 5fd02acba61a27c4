import { nameOf } from '@/lib/text/paths'
import { extendStem, fitStem, habitualTest, joinName, conventionOf, splitName, testExtension } from './test-naming'
import { nameWordsOf, asciiWordsOf } from '@/lib/text/words'

const TEST_FOLDER = /^(?:__tests?__|tests?|specs?|.+\.(?:\w*Tests?))$/i
const TEST_KIND = /^(?:unit|integration|functional|feature|e2e)$/i
const SOURCE_FOLDER = /^(?:src|lib|app|sources?|include)$/i
/** Stems that only make sense with their folder's name. */
const NAMELESS = /^(?:__init__|mod|index)$/

interface Taken {
  has: (path: string) => boolean
}

function foldersOf(path: string): string[] {
  return path.split('/').slice(0, -1).filter(Boolean)
}

function sharedDepth(a: string[], b: string[]): number {
  const differing = a.findIndex((folder, index) => folder !== b[index])
  return differing === -1 ? a.length : differing
}

function sharedWords(source: string, folders: string[]): number {
  const words = new Set(asciiWordsOf(source))
  return asciiWordsOf(folders.join(' ')).filter((word) => words.has(word)).length
}

function closestExample(source: string, examples: readonly string[]): string | undefined {
  const language = conventionOf(source)
  const folders = foldersOf(source)
  let best: { example: string; score: number } | undefined
  for (const example of examples) {
    const spoken = conventionOf(example)
    if (!spoken || (language && spoken !== language)) continue
    const { prefix, suffix } = splitName(nameOf(example))
    const own = foldersOf(example)
    // A file with no mark in its name may be a helper that only lies among the tests.
    const score = (prefix || suffix ? 1_000 : 0) + sharedDepth(own, folders) * 10 + sharedWords(source, own)
    if (!best || score > best.score) best = { example, score }
  }
  return best?.example
}

function testFolders(source: string, example: string): string[] {
  const folders = foldersOf(source)
  const theirs = foldersOf(example)
  const at = theirs.findIndex((folder) => TEST_FOLDER.test(folder))
  const testFolder = theirs[at]
  if (testFolder === undefined) return folders.length === 0 && !conventionOf(source) ? theirs : folders

  const [root, below] = [theirs.slice(0, at), theirs.slice(at + 1)]
  const main = folders.findIndex((folder, index) => folder === 'main' && folders[index - 1] === 'src')
  if (main !== -1 && root.at(-1) === 'src') return folders.with(main, testFolder)
  if (testFolder.startsWith('__') && root.length > 0 && below.length === 0) return [...folders, testFolder]

  // The example may belong to another package of the same repository.
  const sourceAt = folders.findIndex((folder) => SOURCE_FOLDER.test(folder))
  const isUnderRoot = sharedDepth(root, folders) === root.length
  const ownRoot = isUnderRoot ? root : folders.slice(0, sourceAt === -1 ? root.length : sourceAt)
  const inner = folders.slice(ownRoot.length)
  const kind = below.slice(0, TEST_KIND.test(below[0] ?? '') ? 1 : 0)
  const topic = below.slice(kind.length)
  const tree = [...ownRoot, testFolder, ...kind]
  if (topic.length === 0) return tree
  const mirrorAt = inner.indexOf(topic[0] ?? '')
  if (mirrorAt !== -1) return [...tree, ...inner.slice(mirrorAt)]
  if (isUnderRoot && sharedWords(source, topic) > 0) return theirs
  return [...tree, ...inner.slice(SOURCE_FOLDER.test(inner[0] ?? '') ? 1 : 0)]
}

/** With no example to follow, a package's tests lie beside its source folder. */
function habitualExample(source: string): string {
  const habit = habitualTest(source)
  const folders = foldersOf(source)
  const sourceAt = folders.findIndex((folder) => SOURCE_FOLDER.test(folder))
  return habit.includes('/') && sourceAt > 0 ? `${folders.slice(0, sourceAt).join('/')}/${habit}` : habit
}

/** `path` if it is free, or else a sibling of it that words of the hint tell apart. */
export function freeTestPath(path: string, hint: string, taken: Taken): string {
  if (!taken.has(path)) return path
  const name = splitName(nameOf(path))
  const folder = path.slice(0, path.lastIndexOf('/') + 1)
  const sibling = (words: string[]): string => folder + joinName({ ...name, stem: extendStem(name, words) })
  const inStem = new Set(asciiWordsOf(name.stem).flatMap((word) => [word, `${word}s`, word.replace(/s$/, '')]))
  const words = [...new Set(nameWordsOf(hint))].filter((word) => !inStem.has(word) && word.length <= 20)
  const choices = words.length === 0 ? [] : [words.slice(0, 3), [...words.slice(0, 2), ...words.slice(2).slice(-2)]]
  const free = choices.map(sibling).find((choice) => !taken.has(choice))
  if (free) return free

  // Doubling and then halving finds a free number quickly, even among a thousand criteria that read alike.
  const numbered = (number: number): string => sibling([...words.slice(0, 3), String(number)])
  let [low, high] = [1, 2]
  while (taken.has(numbered(high))) [low, high] = [high, high * 2]
  while (high - low > 1) {
    const middle = Math.floor((low + high) / 2)
    if (taken.has(numbered(middle))) low = middle
    else high = middle
  }
  return numbered(high)
}

/** A test path for a source file, in the form of the closest example or else by its language's habit. */
export function deriveTestPath(wanted: {
  source: string
  /** Text that tells the test apart when the plain path is taken. */
  hint: string
  examples: readonly string[]
  taken: ReadonlySet<string>
}): string {
  const { source, hint, examples, taken } = wanted
  const example = closestExample(source, examples) ?? habitualExample(source)
  const form = splitName(nameOf(example))
  const own = splitName(nameOf(source))
  const folders = testFolders(source, example)
  const isBeside = folders.join('/') === foldersOf(source).join('/')
  const stem = NAMELESS.test(own.stem) && !isBeside ? (foldersOf(source).at(-1) ?? own.stem) : own.stem
  const keepsExtension = testExtension(own.extension) === own.extension && conventionOf(source) !== undefined
  const extension = keepsExtension ? own.extension : testExtension(form.extension)
  const path = [...folders, joinName({ ...form, stem: fitStem(stem, form), extension })].join('/')
  return freeTestPath(path, hint, { has: (candidate) => candidate === source || taken.has(candidate) })
}
