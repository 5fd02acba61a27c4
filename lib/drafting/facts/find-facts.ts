import { isAside, isCode } from '@/lib/drafting/paths'
import { factsOn, type Fact } from '@/lib/engine/engineering/facts'
import type { Snapshot } from '@/lib/repo/snapshot'
import { citeMatch, citeOffset, shallowestFirst } from './cite-match'
import { declaredPackages } from './declared-packages'
import { ANY_TEST, CODE_SIGNS, SETTINGS_SIGNS, type FileSign } from './file-signs'
import { findIdentity } from './identity'
import { COMPILED_FROM, PACKAGE_SIGNS } from './package-signs'

const MOST_FILES = 40
const MOST_TABLES = 80

/** Files that declare tables, and a pattern whose group is a table's name. The first kind that is found wins. */
const DECLARATIONS: [RegExp, RegExp][] = [
  [/\.prisma$/, /^model (\w+)/gm],
  [/(?:^|\/)db\/schema\.rb$/, /^ *create_table "(\w+)"/gm],
  [
    /(?:^|\/)models(?:\/\w+)?\.py$/,
    /^class (\w+)\((?:\w+, *)*(?:(?:models|db)\.Model|Base|SQLModel, table=True)[,)]/gm,
  ],
  [/(?:^|\/)schema(?:\/[\w-]+)?\.[jt]s$/, /^export const \w+ = (?:pg|mysql|sqlite)Table\(\s*["'](\w+)/gm],
  [/app\/Models\/\w+\.php$/, /^(?:final )?class (\w+) extends (?:Model|Authenticatable)/gm],
  [/Context\.cs$/, /^ *public (?:virtual )?DbSet<(\w+)>/gm],
  [/(?:^|\/)(?:schema|structure)\.sql$/, /^create table (?:if not exists )?(?:\w+\.)?["`]?(\w+)/gim],
]

/** The tables of the product's database, each at its declaration. */
async function findTables(paths: string[], snapshot: Snapshot): Promise<Fact[]> {
  for (const [files, declaration] of DECLARATIONS) {
    const tables: Fact[] = []
    for (const path of shallowestFirst(paths.filter((each) => files.test(each))).slice(0, MOST_FILES)) {
      const text = (await snapshot.read(path)) ?? ''
      for (const { 1: name = '', index } of [...text.matchAll(declaration)].slice(0, MOST_TABLES - tables.length)) {
        tables.push({ topic: 'tables', name, option: null, citation: citeOffset(snapshot.commit, path, text, index) })
      }
    }
    if (tables.length > 0) return tables
  }
  return []
}

const MOST_FILES_A_SIGN = 8
/** Some languages keep tests inside their source files, and no name tells which. */
const MOST_FILES_FOR_TESTS = 60
/** A citation keeps its line, and a minified file is all one line. */
const LONGEST_CITED_LINE = 2_000
const BESIDE_THE_PRODUCT = /(?:^|\/)(?:\.\w+|e2e|spec|cypress|documentation|docs?[-_]site|(?:__)?mocks?(?:__)?)\//i

/** A host's settings at the root may be for the documentation's site. */
const BUILDS_THE_DOCS = /(?:publish|command|base|directory)"? *[=:].*\bdocs\b/i

/** The product's own files: no examples, fixtures, docs, tests or other people's code. */
export function productPaths(snapshot: Snapshot): string[] {
  return snapshot.files
    .filter(({ path, group }) => group !== 'test' && !isAside(path) && !BESIDE_THE_PRODUCT.test(path))
    .map(({ path }) => path)
}

/** Those, and the product's own tests. */
export function pathsWithTests(snapshot: Snapshot): string[] {
  return snapshot.files.map(({ path }) => path).filter((path) => !isAside(path.replace(/(?:__)?tests?(?:__)?\//gi, '')))
}

async function fromPackages(product: string[], withTests: string[], snapshot: Snapshot): Promise<Fact[]> {
  const isKnown = (name: string): boolean => PACKAGE_SIGNS.some(({ pattern }) => pattern.test(name))
  const own = new Set(product)
  const testProjects = withTests.filter((path) => /\.\w\wproj$/.test(path) && !own.has(path))
  const packages = await declaredPackages([...product, ...testProjects], isKnown, snapshot)
  return PACKAGE_SIGNS.flatMap(({ pattern, ...sign }) => {
    const sources = COMPILED_FROM[sign.name]
    const found = packages.find(({ name, devOnly, citation }) => {
      if (!pattern.test(name)) return false
      if (sign.topic === 'testing') return true
      return own.has(citation.path) && (!devOnly || (sources && product.some((path) => sources.test(path))))
    })
    return found ? { ...sign, citation: found.citation } : []
  })
}

function candidatesFor(sign: FileSign, paths: string[], snapshot: Snapshot): string[] {
  const all = shallowestFirst(paths.filter((path) => sign.path.test(path)))
  if (sign.topic !== 'testing') return all.slice(0, MOST_FILES_A_SIGN)
  const tests = all.filter((path) => snapshot.file(path)?.group === 'test')
  const sizeOf = (path: string): number => snapshot.file(path)?.size ?? 0
  const sources = all.filter((path) => snapshot.file(path)?.group !== 'test').toSorted((a, b) => sizeOf(b) - sizeOf(a))
  return [...tests.slice(0, MOST_FILES_A_SIGN), ...sources.slice(0, MOST_FILES_FOR_TESTS)]
}

async function fromFiles(
  signs: FileSign[],
  pathsFor: (sign: FileSign) => string[],
  snapshot: Snapshot,
): Promise<Fact[]> {
  const facts: Fact[] = []
  for (const sign of signs) {
    for (const path of candidatesFor(sign, pathsFor(sign), snapshot)) {
      const citation = await citeMatch(path, sign.line, snapshot)
      if (!citation) continue
      if (sign.option === 'managed-host' && (await citeMatch(path, BUILDS_THE_DOCS, snapshot))) continue
      facts.push({ topic: sign.topic, name: sign.name, option: sign.option, citation })
      break
    }
  }
  return facts
}

/** Settings may allow several stores. Those whose driver ships with the product come first. */
function settleStores(settings: Fact[], packages: Fact[], code: Fact[]): Fact[] {
  const [set, shipped, composed] = [settings, packages, code].map((facts) => factsOn(facts, 'data-store'))
  const isShipped = ({ name }: Fact): number => Number(shipped?.some((driver) => driver.name === name))
  const ranked = set?.toSorted((a, b) => isShipped(b) - isShipped(a))
  return [ranked, shipped, composed].find((facts) => facts?.length) ?? []
}

/** What the repository shows about how the product is built, each fact with the line that shows it. */
export async function findFacts(snapshot: Snapshot): Promise<Fact[]> {
  const product = productPaths(snapshot)
  const withTests = pathsWithTests(snapshot)
  const pathsFor = ({ topic }: FileSign): string[] => (topic === 'testing' ? withTests : product)
  const [identity, tables, settings, packages, code] = await Promise.all([
    findIdentity(snapshot),
    findTables(product, snapshot),
    fromFiles(SETTINGS_SIGNS, pathsFor, snapshot),
    fromPackages(product, withTests, snapshot),
    fromFiles(CODE_SIGNS, pathsFor, snapshot),
  ])
  const others = [...settings, ...packages, ...code].filter(({ topic }) => topic !== 'data-store')
  if (factsOn(others, 'testing').length === 0) {
    const tests = withTests.filter((path) => snapshot.file(path)?.group === 'test' && isCode(path))
    others.push(...(await fromFiles([ANY_TEST], () => tests, snapshot)))
  }
  return [...identity, ...settleStores(settings, packages, code), ...tables, ...others]
    .filter(({ citation }) => citation.lines.every(({ length }) => length <= LONGEST_CITED_LINE))
    .filter(
      (fact, index, all) => all.findIndex(({ topic, name }) => topic === fact.topic && name === fact.name) === index,
    )
}
