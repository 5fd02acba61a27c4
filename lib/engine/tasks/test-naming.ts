import { asciiWordsOf } from '@/lib/text/words'

/** A file name taken apart: `test_` + `jobs` + `` + `py`. */
export interface TestName {
  prefix: string
  stem: string
  suffix: string
  extension: string
}

/** How the tests of a language are named and placed. Languages that share their tools share one. */
interface TestConvention {
  extensions: string[]
  /** A test path in the language's usual form. */
  habit: string
  /** How its file names join words. */
  joiner: '-' | '_' | 'Pascal'
}

const SCRIPT: TestConvention = {
  extensions: ['ts', 'tsx', 'js', 'jsx', 'mjs', 'cjs', 'mts', 'cts', 'vue', 'svelte', 'astro'],
  habit: 'x.test',
  joiner: '-',
}

const CONVENTIONS: TestConvention[] = [
  SCRIPT,
  { extensions: ['py', 'pyi', 'pyx'], habit: 'tests/test_x', joiner: '_' },
  { extensions: ['go'], habit: 'x_test', joiner: '_' },
  { extensions: ['rs'], habit: 'tests/x', joiner: '_' },
  { extensions: ['rb', 'rake', 'erb'], habit: 'test/x/x_test', joiner: '_' },
  { extensions: ['java', 'kt', 'scala', 'groovy'], habit: 'src/test/x/XTest', joiner: 'Pascal' },
  { extensions: ['php'], habit: 'tests/x/XTest', joiner: 'Pascal' },
  { extensions: ['cs', 'fs', 'vb'], habit: 'tests/x/XTests', joiner: 'Pascal' },
  { extensions: ['swift'], habit: 'Tests/x/XTests', joiner: 'Pascal' },
  { extensions: ['cpp', 'cc', 'cxx', 'c', 'h', 'hpp'], habit: 'tests/x_test', joiner: '_' },
  { extensions: ['exs', 'ex'], habit: 'test/x/x_test', joiner: '_' },
  { extensions: ['dart'], habit: 'test/x/x_test', joiner: '_' },
]

/** Files of these kinds are tested from a file in their language's first extension. */
const NOT_FOR_TESTS = new Set(['vue', 'svelte', 'astro', 'pyi', 'pyx', 'rake', 'erb', 'h', 'hpp', 'ex'])

const FORMS = [
  /^(?<prefix>test[_-])(?<stem>.+)$/,
  /^(?<stem>.+?)(?<suffix>[._-](?:tests?|spec|unittest|cy))$/,
  /^(?<stem>.+?)(?<suffix>Tests?|Spec)$/,
]

function pascal(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1)
}

export function splitName(file: string): TestName {
  const dot = file.lastIndexOf('.')
  const [base, extension] = dot > 0 ? [file.slice(0, dot), file.slice(dot + 1)] : [file, '']
  const parts = FORMS.map((form) => form.exec(base)?.groups).find(Boolean)
  return { prefix: parts?.prefix ?? '', stem: parts?.stem ?? base, suffix: parts?.suffix ?? '', extension }
}

export function joinName({ prefix, stem, suffix, extension }: TestName): string {
  return `${prefix}${stem}${suffix}${extension && `.${extension}`}`
}

export function conventionOf(path: string): TestConvention | undefined {
  const extension = path.slice(path.lastIndexOf('.') + 1)
  return path.includes('.') ? CONVENTIONS.find(({ extensions }) => extensions.includes(extension)) : undefined
}

export function testExtension(extension: string): string {
  const language = conventionOf(`.${extension}`) ?? SCRIPT
  const usable = language.extensions.includes(extension) && !NOT_FOR_TESTS.has(extension)
  return usable ? extension : (language.extensions[0] ?? extension)
}

/** An example of a test for this file, for a repository that has none to follow. */
export function habitualTest(source: string): string {
  return `${conventionOf(source)?.habit ?? 'tests/x.test'}.${testExtension(splitName(source).extension)}`
}

/** The stem with more words, joined as the stem or else its language joins them. */
export function extendStem({ stem, suffix, extension }: TestName, words: string[]): string {
  const usual = conventionOf(`.${extension}`)?.joiner ?? '-'
  const isCased = /^[A-Z]/.test(suffix) || /^[A-Z][a-z]|[a-z][A-Z]/.test(stem)
  if (usual === 'Pascal' || isCased) return stem + words.map(pascal).join('')
  return [stem, ...words].join(stem.includes('_') ? '_' : usual)
}

/** A source file's stem as a test in this form may spell it: Python cannot import `my-page`. */
export function fitStem(stem: string, { suffix, extension }: TestName): string {
  const joiner = /^[A-Z]/.test(suffix) ? 'Pascal' : (conventionOf(`.${extension}`)?.joiner ?? '-')
  const words = asciiWordsOf(stem)
  if (words.length === 0) words.push('change')
  if (joiner === 'Pascal') return /^[A-Z]\w*$/.test(stem) ? stem : words.map(pascal).join('')
  return (joiner === '_' ? /^\w+$/ : /^\w[\w.-]*$/).test(stem) ? stem : words.join(joiner)
}
