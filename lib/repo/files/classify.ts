import type { FileGroup } from '@/lib/repo/found'
import { isFamily } from '@/lib/text/languages'
import { extensionOf } from '@/lib/text/paths'
import { languageOf, type Language } from './language'

const TEST_FOLDER =
  /(?:^|\/)(?:tests|specs?|__tests?__|__mocks__|__snapshots__|e2e|cypress|test[-_]?data|fixtures?|\w+[.-]tests?)\/|^(?:[^/]+\/)?testing\/.*(?:test|conftest)|^testing\//i
const SINGULAR_TEST_FOLDER = /(?:^|\/)(?:test|\w+Test)\//
const TEST_NAME =
  /(?:^|\/)(?:test_[^/]*|tests?\.\w+|conftest\.py)$|[._-](?:test|spec|tests)\.\w+$|[a-z](?:Tests?|Spec)\.\w+$/
const DOCS_FOLDER = /^(?:docs?|documentation|guides|man)\//i
const DOCS_EXTENSIONS = new Set(['md', 'mdx', 'markdown', 'rst', 'adoc', 'txt', 'rdoc', 'pod', 'tex', 'org', 'ipynb'])
const DOCS_NAME = /(?:^|\/)(?:readme|changelog|changes|licen[cs]e|copying|authors|notice|news|contributing)[^/.]*$/i
const CONFIG_NAME =
  /^\.[^/]+\/|(?:^|\/)(?:\.[^/]+|[^/]+\.(?:config|conf)\.[cm]?[jt]s|requirements[^/]*\.txt|CMakeLists\.txt)$|^setup\.py$/
const SIDE_FOLDER =
  /(?:^|\/)(?:examples?|samples?|demos?|playgrounds?|bench(?:es|marks?)?|galleries|tutorials?|vendor(?:ed)?|_vendor|third[-_]?party|extern(?:als?)?|deps)\//i
const TRANSLATION = /(?:^|\/)(?:locales?|i18n|l10n|translations?|lang|localization)\/|\.pot?$/i
const PUBLISHED_PLAN = /^docs\/(?:plans|tasks)\//

export function groupOf(path: string, language: Language): FileGroup {
  if (DOCS_FOLDER.test(path)) return isFamily(language) && TEST_NAME.test(path) ? 'test' : 'docs'
  if (TEST_FOLDER.test(path) || SINGULAR_TEST_FOLDER.test(path) || TEST_NAME.test(path)) return 'test'
  if (CONFIG_NAME.test(path)) return 'config'
  if (isFamily(language)) return 'source'
  return DOCS_EXTENSIONS.has(extensionOf(path)) || DOCS_NAME.test(path) ? 'docs' : 'config'
}

/** Examples, benchmarks and other people's code: source that a change seldom touches. */
export const isSideCode = (path: string): boolean => SIDE_FOLDER.test(path)

export const isTranslation = (path: string): boolean => TRANSLATION.test(path)

/** A published plan repeats its own request, so it would match it perfectly and prove nothing. */
export const isPublishedPlan = (path: string): boolean => PUBLISHED_PLAN.test(path)

export const isTestPath = (path: string): boolean => groupOf(path, languageOf(path)) === 'test'
