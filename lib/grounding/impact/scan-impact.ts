import { unitLabel } from '@/lib/engine/artifacts/design'
import type { Impact, ImpactedFile } from '@/lib/engine/gates/evidence'
import type { CheckedUnit } from '@/lib/engine/gates/subject'
import { orderUnits } from '@/lib/engine/tasks/unit-order'
import type { PlannedFile } from '@/lib/grounding/claims/planned-files'
import { groupOf } from '@/lib/repo/files/classify'
import { languageOf } from '@/lib/repo/files/language'
import type { Snapshot } from '@/lib/repo/snapshot'
import { readCodeOwners } from './code-owners'
import { highChurnOf, riskOf } from './file-risk'
import { testFinder, testsItself } from './tests-of'

/** Each item after those it needs, and otherwise in the given order. A cycle is cut where it closes. */
function afterNeeds<Item>(items: Item[], needsOf: (item: Item) => Item[]): Item[] {
  const seen = new Set<Item>()
  const ordered: Item[] = []
  const visit = (item: Item): void => {
    if (seen.has(item)) return
    seen.add(item)
    needsOf(item).forEach(visit)
    ordered.push(item)
  }
  items.forEach(visit)
  return ordered
}

const TURN = { create: 0, modify: 1, delete: 2, test: 3 }

/** Paths unit by unit, dependencies first. Within a unit: new files, then each file after those it imports, then tests. */
function orderOfWork(units: CheckedUnit[], planned: PlannedFile[], importsOf: (path: string) => string[]): string[] {
  // Units in a cycle have no order, and come last.
  const ordered = [...new Set([...orderUnits(units), ...units])].flatMap((unit) => {
    const files = planned.filter((file) => file.unit === unit).sort((a, b) => TURN[a.intent] - TURN[b.intent])
    // A file that goes must outlast its importers, so only those that stay are pulled forward.
    const staying = new Set(files.filter(({ intent }) => intent === 'modify').map(({ path }) => path))
    return afterNeeds(
      files.map(({ path }) => path),
      (path) => importsOf(path).filter((imported) => staying.has(imported)),
    )
  })
  return [...new Set(ordered)]
}

const SCANNED_FILES = 500
const LISTED = 5
/** "Usually" is at least this share of a file's commits, and more than a coincidence. */
const COMPANION_SHARE = 0.4
const COMPANION_COMMITS = 3

/** All that import any of `paths`, however indirectly. */
function dependentsOf(paths: string[], importersOf: (path: string) => string[]): Set<string> {
  const reached = new Set(paths)
  for (const path of reached) for (const importer of importersOf(path)) reached.add(importer)
  for (const path of paths) reached.delete(path)
  return reached
}

/** What each file of the design reaches, in the order of work. */
export async function scanImpact(snapshot: Snapshot, units: CheckedUnit[], planned: PlannedFile[]): Promise<Impact> {
  const inPlan = new Set(planned.map(({ path }) => path))
  const namedFirst = planned.toSorted((a, b) => Number(b.named) - Number(a.named)).map(({ path }) => path)
  const chosen = new Set([...new Set(namedFirst)].slice(0, SCANNED_FILES))
  const scanned = planned.filter(({ path }) => chosen.has(path))
  const testedUnits = new Set(planned.filter(({ intent }) => intent === 'test').map(({ unit }) => unit))

  const ownersOf = await readCodeOwners(snapshot)
  const testsOf = testFinder(snapshot)
  const highChurn = highChurnOf(snapshot)
  const importers = new Map<string, string[]>()
  const importersOf = (path: string): string[] => {
    const found = importers.get(path) ?? snapshot.importersOf(path).filter((by) => snapshot.file(by)?.group !== 'test')
    importers.set(path, found)
    return found
  }
  const allTests = new Set<string>()

  async function scan(first: PlannedFile): Promise<ImpactedFile> {
    const { path, intent, exists } = first
    const claimants = scanned.filter((file) => file.path === path).map(({ unit }) => unit)
    const isTest = intent === 'test' || snapshot.file(path)?.group === 'test'
    const tests = exists && !isTest ? testsOf(path) : []
    if (exists && (await testsItself(snapshot, path))) tests.unshift(path)
    for (const test of tests) allTests.add(test)
    const direct = importersOf(path).toSorted((a, b) => importersOf(b).length - importersOf(a).length)
    const transitive = dependentsOf([path], importersOf).size
    const isTested = exists ? tests.length > 0 : claimants.some((unit) => testedUnits.has(unit))
    const isSource = groupOf(path, languageOf(path)) === 'source'
    const lacksTest = isSource && !isTested && intent === (exists ? 'modify' : 'create')
    return {
      path,
      intent,
      exists,
      unitLabels: [...new Set(claimants.map(unitLabel))],
      importers: { direct: direct.length, transitive, nearest: direct.slice(0, LISTED) },
      tests: tests.slice(0, LISTED),
      testCount: tests.length,
      missingCompanions: (isTest ? [] : snapshot.changedWith(path))
        .filter(({ share, commits }) => share >= COMPANION_SHARE && commits >= COMPANION_COMMITS)
        .filter((other) => !inPlan.has(other.path) && snapshot.file(other.path))
        .slice(0, LISTED),
      imports: snapshot.importsOf(path).filter((imported) => chosen.has(imported) && imported !== path),
      owners: ownersOf(path),
      risk: riskOf({
        direct: direct.length,
        transitive,
        churn: intent === 'test' ? 0 : snapshot.churn(path),
        highChurn,
        lacksTest,
      }),
    }
  }

  const files: ImpactedFile[] = []
  for (const path of orderOfWork(units, scanned, snapshot.importsOf)) {
    const claims = scanned.filter((file) => file.path === path)
    // A file that one unit creates and another modifies is, for the repository, a new file.
    const first = claims.find(({ intent }) => intent === 'create') ?? claims[0]
    if (first) files.push(await scan(first))
  }
  return {
    files,
    total: {
      planned: inPlan.size,
      importers: new Set([...inPlan].flatMap(importersOf).filter((path) => !inPlan.has(path))).size,
      dependents: dependentsOf([...inPlan], importersOf).size,
      tests: allTests.size,
      missingCompanions: new Set(files.flatMap((file) => file.missingCompanions.map(({ path }) => path))).size,
      owners: new Set(files.flatMap(({ owners }) => owners)).size,
    },
  }
}
