import { sourcePaths } from '@/lib/drafting/paths'
import type { Brief } from '@/lib/drafting/request/brief'
import { symbolsIn } from '@/lib/drafting/request/read-request'
import type { Snapshot } from '@/lib/repo/snapshot'
import { folderOf } from '@/lib/text/paths'
import { sharedCount, stemsOf } from '@/lib/text/words'
import { kinOf, subjectOf, testsOf } from './find-tests'

const LARGE_SUITE = 30
/** Fewer tests show no habit. */
const SMALL_SUITE = 5
const SURE_ENOUGH = 0.45
const BEST_MATCH = 0.5
const USES_NAME = 0.3

/** An existing test that matches the request. */
export interface MatchingTest {
  path: string
  /** It uses a name from the request's headline. */
  usesName: boolean
  /** Its best lines hold more than one of the request's words. */
  isOnTopic: boolean
}

/** The best first. */
export async function matchingTests({ query, title }: Brief, snapshot: Snapshot): Promise<MatchingTest[]> {
  const matches: MatchingTest[] = []
  for (const { path } of snapshot.locate(query).groups.test) {
    const text = (await snapshot.read(path)) ?? ''
    const lines = (await snapshot.passage(path, query))?.lines ?? []
    matches.push({
      path,
      usesName: symbolsIn(title).some((symbol) => text.includes(symbol)),
      isOnTopic: sharedCount(stemsOf(lines.join('\n')), stemsOf(title)) > 1,
    })
  }
  return matches
}

/** Whether most tests are named after a topic, so that a new one named after a file would stand out. */
function isByTopic(tests: string[], snapshot: Snapshot): boolean {
  const subjects = new Set(sourcePaths(snapshot).map(subjectOf))
  return tests.length >= SMALL_SUITE && tests.filter((path) => subjects.has(subjectOf(path))).length * 2 < tests.length
}

/** The existing test that a change to `source` would extend. */
export function testToExtend(
  source: string,
  title: string,
  matching: MatchingTest[],
  tests: string[],
  snapshot: Snapshot,
): string | undefined {
  const certainties = new Map(testsOf(source, tests, snapshot).map(({ path, certainty }) => [path, certainty]))
  const topic = stemsOf(`${subjectOf(source)} ${title}`)
  const byTopic = isByTopic(tests, snapshot)
  // Go's tests stay in their package.
  const canReach = (path: string): boolean =>
    kinOf(path) === kinOf(source) && (!source.endsWith('.go') || folderOf(path) === folderOf(source))
  const mayCover = ({ path, usesName, isOnTopic }: MatchingTest): boolean =>
    certainties.has(path) ||
    (canReach(path) &&
      ((byTopic && (usesName || isOnTopic)) ||
        (tests.length >= LARGE_SUITE && sharedCount(stemsOf(subjectOf(path)), topic) > 0)))
  for (const [rank, test] of matching.filter(({ path }) => tests.includes(path)).entries()) {
    const gain = BEST_MATCH / (rank + 1) + (test.usesName ? USES_NAME : 0)
    if (mayCover(test)) certainties.set(test.path, (certainties.get(test.path) ?? 0) + gain)
  }
  const [best] = [...certainties].toSorted((a, b) => b[1] - a[1])
  return best && best[1] >= SURE_ENOUGH ? best[0] : undefined
}
